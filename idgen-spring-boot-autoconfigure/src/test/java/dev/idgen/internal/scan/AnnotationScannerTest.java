package dev.idgen.internal.scan;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.invalidwrapper.Pair;
import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.springframework.aot.generate.DefaultGenerationContext;
import org.springframework.aot.generate.GeneratedFiles.Kind;
import org.springframework.aot.generate.InMemoryGeneratedFiles;
import org.springframework.aot.generate.NameGenerator;
import org.springframework.aot.hint.TypeReference;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.boot.LazyInitializationBeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.aot.ApplicationContextAotGenerator;
import org.springframework.javapoet.ClassName;

class AnnotationScannerTest {
  private static final String VALID = "dev.idgen.internal.scan.valid";

  private static ApplicationContextRunner applicationIn(String name) {
    return new ApplicationContextRunner()
        .withConfiguration(AutoConfigurations.of(IdgenAutoConfiguration.class))
        .withInitializer(
            context -> {
              AutoConfigurationPackages.register((BeanDefinitionRegistry) context, name);
              context.addBeanFactoryPostProcessor(new LazyInitializationBeanFactoryPostProcessor());
            });
  }

  @Test
  void theWrappersInTheApplicationsPackagesAreListed() {
    applicationIn(VALID)
        .run(
            context ->
                assertThat(context.getBean(AnnotatedTypes.class).wrappers())
                    .extracting(wrapper -> wrapper.type().getSimpleName())
                    .containsExactly("ShopId"));
  }

  @Test
  void aTypeThatCannotBeAWrapperFailsStartupEvenIfNothingUsesIt() {
    applicationIn(Pair.class.getPackageName())
        .run(
            context ->
                assertThat(context)
                    .getFailure()
                    .rootCause()
                    .hasMessageContaining(
                        "Pair cannot be an @IdWrapper: it has 2 instance fields [shop, order]"));
  }

  @Test
  void aotProcessingRecordsTheWrappersAndLeavesOutTheScanner() throws IOException {
    var files = new InMemoryGeneratedFiles();
    var generation =
        new DefaultGenerationContext(new NameGenerator(ClassName.get("app", "App")), files);
    try (var context = new AnnotationConfigApplicationContext()) {
      AutoConfigurationPackages.register(context, VALID);
      context.register(IdgenAutoConfiguration.class);
      new ApplicationContextAotGenerator().processAheadOfTime(context, generation);
    }
    generation.writeGeneratedContent();
    StringBuilder source = new StringBuilder();
    for (String path : files.getGeneratedFiles(Kind.SOURCE).keySet()) {
      source.append(files.getGeneratedFileContent(Kind.SOURCE, path));
    }

    assertThat(source).contains('"' + VALID + ".ShopId\"").doesNotContain("AnnotationScanner");
    assertThat(
            generation
                .getRuntimeHints()
                .reflection()
                .getTypeHint(TypeReference.of(VALID + ".ShopId"))
                .fields())
        .hasSize(1);
  }
}
