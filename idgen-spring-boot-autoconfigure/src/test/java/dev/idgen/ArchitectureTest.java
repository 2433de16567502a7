package dev.idgen;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses ALL =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(
              location -> !location.contains("/servers/") && !location.contains("-tests.jar"))
          .importPackages("dev.idgen");

  @Test
  void packagesDependOneWayAndNoneImportsTheWiring() {
    slices()
        .matching("dev.(**)")
        .should()
        .beFreeOfCycles()
        // An annotation has to name the classes that implement it.
        .ignoreDependency(resideInAPackage("dev.idgen.annotation"), alwaysTrue())
        .check(ALL);
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.idgen.autoconfigure")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.idgen.autoconfigure")
        .check(ALL);
  }

  @Test
  void theCoreNeedsTheJdkAlone() {
    JavaClasses core =
        new ClassFileImporter()
            .importUrl(TimeSource.class.getProtectionDomain().getCodeSource().getLocation());
    classes()
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("dev.idgen..", "java..", "javax..", "org.jspecify..")
        .check(core);
  }

  @Test
  void noStaticFieldCanBeSet() {
    fields().that().areStatic().should().beFinal().check(ALL);
  }
}
