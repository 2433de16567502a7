package dev.idgen.internal.machineid;

import static dev.idgen.autoconfigure.Contexts.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.idgen.autoconfigure.Contexts;
import dev.idgen.range.RangeGenerators;
import dev.idgen.servers.Postgres;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.test.context.assertj.AssertableApplicationContext;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** What watching for lost commits asks of a database, and {@code idgen.lease.durable}. */
class DurableDatabaseIT {
  @AutoClose private static Postgres postgres;
  @TempDir Path directory;

  @BeforeAll
  static void start() {
    postgres = Postgres.started();
  }

  private static void useALeaseAndARange(AssertableApplicationContext context) {
    assertThat(status(context).machineId()).isNotNegative();
    assertThat(context.getBean(RangeGenerators.class).named("orders").nextId()).isPositive();
  }

  private static void awaitConnections(int count) {
    String query = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'shop'";
    await().untilAsserted(() -> assertThat(postgres.sql(query)).isEqualTo("" + count));
  }

  @Test
  void leasesAndRangesEachKeepOneConnectionUntilTheApplicationStops() {
    Contexts.with(directory, DataSourceAutoConfiguration.class)
        .withPropertyValues(
            "spring.datasource.url=" + postgres.url() + "&ApplicationName=shop",
            "spring.datasource.hikari.maximum-pool-size=2")
        .run(
            context -> {
              useALeaseAndARange(context);
              awaitConnections(4);
              context.stop();
              awaitConnections(2);
              context.start();
              awaitConnections(4);
            });

    awaitConnections(0);
    await()
        .untilAsserted(
            () ->
                assertThat(Thread.getAllStackTraces().keySet())
                    .noneMatch(thread -> thread.getName().equals("idgen-range-watch")));
  }

  @Test
  void aDurableDatabaseIsNotPolled() {
    List<String> callers = new CopyOnWriteArrayList<>();
    DataSource counting =
        new DriverManagerDataSource(postgres.url()) {
          @Override
          public Connection getConnection() throws SQLException {
            callers.add(Thread.currentThread().getName());
            return super.getConnection();
          }
        };
    Contexts.with(directory)
        .withBean(DataSource.class, () -> counting)
        .withPropertyValues("idgen.lease.durable=true")
        .run(
            context -> {
              useALeaseAndARange(context);
              callers.clear();

              await().during(Duration.ofSeconds(2)).until(() -> callers.size() <= 1);
              assertThat(callers).doesNotContain("idgen-range-watch");
            });
  }
}
