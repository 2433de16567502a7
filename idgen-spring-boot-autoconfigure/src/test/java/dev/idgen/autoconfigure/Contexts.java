package dev.idgen.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.snowflake.SnowflakeStatus;
import java.nio.file.Path;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.assertj.AssertableApplicationContext;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

public final class Contexts {

  private Contexts() {}

  /** A context with idgen alone, which leases from a scratch folder. */
  public static ApplicationContextRunner with(Path directory) {
    return onAuto(directory).withPropertyValues("idgen.lease.store=file");
  }

  /** A context with idgen alone, which chooses its store from the beans that a test adds. */
  public static ApplicationContextRunner onAuto(Path directory) {
    return new ApplicationContextRunner()
        .withConfiguration(AutoConfigurations.of(IdgenAutoConfiguration.class))
        .withPropertyValues(
            "idgen.lease.directory=" + directory, "spring.main.cloud-platform=none");
  }

  /** A context on {@code auto}, with the given auto-configurations. */
  public static ApplicationContextRunner with(Path directory, Class<?>... others) {
    return onAuto(directory).withConfiguration(AutoConfigurations.of(others));
  }

  /** Something that needs a machine ID. */
  public record User(SnowflakeGenerator generator) {}

  public static SnowflakeStatus status(AssertableApplicationContext context) {
    SnowflakeGenerator generator = context.getBean(SnowflakeGenerator.class);
    generator.start();
    return generator.status();
  }

  /** Asserts that the start fails, and that the analyzer's report has the given words. */
  public static void assertRefused(ApplicationContextRunner runner, String... words) {
    runner.run(
        context -> {
          assertThat(context).hasFailed();
          var analysis = new RefusalFailureAnalyzer().analyze(context.getStartupFailure());
          assertThat(analysis).as("%s", context.getStartupFailure()).isNotNull();
          assertThat(analysis.getDescription() + " " + analysis.getAction()).contains(words);
        });
  }
}
