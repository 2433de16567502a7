package dev.idgen.autoconfigure;

import static dev.idgen.autoconfigure.Contexts.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.internal.actuate.IdgenHealthIndicator;
import dev.idgen.internal.actuate.IdgenMeters;
import dev.idgen.lease.LeaseStore;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.snowflake.SnowflakeLayout;
import dev.idgen.store.jdbc.JdbcStores;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** An application adds a generator of its own, for a partner's feed. */
@ExtendWith(OutputCaptureExtension.class)
class SeveralGeneratorsTest {
  @TempDir Path directory;

  static class Beside {
    @Bean(defaultCandidate = false)
    SnowflakeGenerator partner(SnowflakeBuilderFactory builders) {
      return builders.builder("partner").layout(SnowflakeLayout.JS_SAFE).build();
    }
  }

  static class Instead {
    @Bean
    SnowflakeGenerator partner(SnowflakeBuilderFactory builders) {
      return builders.builder("partner").layout(SnowflakeLayout.JS_SAFE).build();
    }
  }

  private ApplicationContextRunner app(Class<?> configuration) {
    return Contexts.with(directory, DataSourceAutoConfiguration.class)
        .withUserConfiguration(configuration)
        .withBean(Contexts.User.class);
  }

  @Test
  void aSecondGeneratorLeasesThroughTheApplicationsStoreAndLeavesTheDefaultInPlace(
      CapturedOutput log) {
    app(Beside.class)
        .run(
            context -> {
              assertThat(context.getBean(Contexts.User.class).generator().layout())
                  .isEqualTo(SnowflakeLayout.DEFAULT);
              assertThat(context.getBean("partner", SnowflakeGenerator.class).nextId())
                  .isLessThan(1L << 53);
              assertThat(
                      new JdbcTemplate(context.getBean(DataSource.class))
                          .queryForList(
                              "SELECT lease_namespace FROM idgen_lease WHERE lease_value LIKE"
                                  + " '%state=leased%'",
                              String.class))
                  .containsExactlyInAnyOrder("default", "partner");
            });
    assertThat(log).doesNotContain("replaces idgen's default", "Could not release");
  }

  @Test
  void eachGeneratorHasItsOwnHealthAndMeters() {
    app(Beside.class)
        .run(
            context -> {
              SimpleMeterRegistry meters = new SimpleMeterRegistry();
              context.getBean(IdgenMeters.class).bindTo(meters);
              IdgenHealthIndicator health = context.getBean(IdgenHealthIndicator.class);
              SnowflakeGenerator partner = context.getBean("partner", SnowflakeGenerator.class);
              partner.nextIds(3);
              context.getBean(Contexts.User.class).generator().nextIds(5);

              assertThat(
                      meters.get("idgen.ids").tag("generator", "partner").functionCounter().count())
                  .isEqualTo(3);
              assertThat(
                      meters
                          .get("idgen.ids")
                          .tag("generator", "idgenSnowflakeGenerator")
                          .functionCounter()
                          .count())
                  .isEqualTo(5);
              assertThat(health.health().getStatus().getCode()).isEqualTo("UP");

              partner.stop();
              assertThat(health.health().getStatus().getCode()).isEqualTo("DOWN");
              assertThat(health.health().getDetails()).doesNotContainKey("error");
              assertThat(health.health().getDetails().get("generators").toString())
                  .contains("partner=", "stopped");
              assertThat(meters.get("idgen.available").tag("generator", "partner").gauge().value())
                  .isZero();
            });
  }

  @Test
  void aBeanThatReplacesTheDefaultIsLoggedWithTheWayToHaveBoth(CapturedOutput log) {
    app(Instead.class)
        .run(
            context ->
                assertThat(context.getBean(Contexts.User.class).generator().layout())
                    .isEqualTo(SnowflakeLayout.JS_SAFE));

    assertThat(log).contains("'partner' replaces idgen's default", "defaultCandidate = false");
  }

  @Test
  void theApplicationsOwnStoreBeanCannotServeAnotherNamespace() {
    assertRefused(
        app(Beside.class)
            .withBean(
                LeaseStore.class,
                () ->
                    JdbcStores.leases(
                        new DriverManagerDataSource("jdbc:h2:mem:own;DB_CLOSE_DELAY=-1"))),
        "'partner'",
        "a LeaseStore of its own");
  }
}
