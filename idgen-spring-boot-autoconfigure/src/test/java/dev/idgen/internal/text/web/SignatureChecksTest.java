package dev.idgen.internal.text.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.numbers.OldForms;
import dev.idgen.annotation.PublicId;
import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import dev.idgen.internal.text.web.WrapperWebTest.ShopId;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

class SignatureChecksTest {
  private static final String UPGRADE = "Change the long to a String";

  private final ApplicationContextRunner runner =
      new ApplicationContextRunner()
          .withConfiguration(AutoConfigurations.of(IdgenAutoConfiguration.class));

  private static void assertFails(ApplicationContextRunner runner, String words) {
    runner.run(context -> assertThat(context).getFailure().hasStackTraceContaining(words));
  }

  @Test
  void aControllerFromAnyPackageFailsStartupIfItsAnnotationCannotWork() {
    Map.of(
            OldForms.Parameter.class, UPGRADE,
            OldForms.WithAForm.class, UPGRADE,
            OldForms.WholeBody.class, UPGRADE,
            OldForms.WholeEntity.class, UPGRADE,
            OldForms.WholeResult.class, UPGRADE,
            OldForms.Implementation.class, UPGRADE,
            OldForms.BadPrefix.class, "'Ord'",
            OldForms.StringResult.class, "Use a record")
        .forEach((controller, words) -> assertFails(runner.withBean(controller), words));
  }

  @Test
  @SuppressWarnings({"UnusedMethod", "UnusedVariable"}) // Only the signature is read.
  void publicIdOnAParameterOfAWrapperTypeFailsStartup() {
    @RestController
    class AnnotatedAndTyped {
      @GetMapping("/orders")
      void get(@RequestParam @PublicId("shop") ShopId id) {}
    }
    assertFails(
        runner.withBean(AnnotatedAndTyped.class, AnnotatedAndTyped::new), "value of an @IdWrapper");
  }

  @Test
  void aClientFailsStartupIfItWouldSendANumber() {
    assertFails(
        runner.withBean(
            OldForms.Client.class,
            () -> HttpClientTest.client(OldForms.Client.class, "/never-called")),
        UPGRADE);
  }

  @AutoConfigurationPackage(basePackageClasses = OldForms.class)
  static class Scanning {}

  @Test
  void aClassInTheApplicationsPackagesFailsStartupEvenIfItIsNoBean() {
    assertFails(runner.withUserConfiguration(Scanning.class), UPGRADE);
  }
}
