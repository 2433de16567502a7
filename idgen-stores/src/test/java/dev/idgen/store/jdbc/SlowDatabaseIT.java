package dev.idgen.store.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.idgen.IdUnavailableException;
import dev.idgen.range.RangeGenerators;
import dev.idgen.servers.Cable;
import dev.idgen.servers.Postgres;
import dev.idgen.snowflake.SnowflakeGenerator;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.datasource.DelegatingDataSource;

class SlowDatabaseIT extends Fixture {
  @AutoClose private static Postgres postgres;

  @AutoClose("shutdownNow")
  private final ExecutorService callers = Executors.newCachedThreadPool();

  @BeforeAll
  static void start() {
    postgres = Postgres.started();
  }

  private List<Future<?>> inParallel(int count, IntFunction<Callable<?>> task) {
    return IntStream.range(0, count)
        .<Future<?>>mapToObj(i -> callers.submit(task.apply(i)))
        .toList();
  }

  private static void awaitAll(List<Future<?>> results) throws Exception {
    for (Future<?> result : results) {
      result.get();
    }
  }

  private static int connectionsOf(String application) {
    return Integer.parseInt(
        postgres.sql(
            "SELECT count(*) FROM pg_stat_activity WHERE application_name = '"
                + application
                + "'"));
  }

  /** Forty callers share ten connections for a second each, until the first lease has ended. */
  private List<Future<?>> keepBusy(DataSource dataSource, Duration lease) {
    SnowflakeGenerator generator =
        closing(
            SnowflakeGenerator.builder()
                .store(JdbcStores.leases(dataSource))
                .leaseDuration(lease)
                .build());
    generator.start();
    long end = System.nanoTime() + lease.plusSeconds(2).toNanos();
    return inParallel(
        40,
        i ->
            () -> {
              while (System.nanoTime() < end) {
                try (Connection unused = dataSource.getConnection()) {
                  generator.nextId();
                  Thread.sleep(1_000);
                }
                Thread.sleep(
                    50); // Otherwise this caller takes its connection back, past the queue.
              }
              return null;
            });
  }

  @Test
  void aPoolWithAThreeSecondQueueCostsNoLease() throws Exception {
    DataSource plain = pool(postgres.url() + "&ApplicationName=plain", 10);
    DataSource wrapped =
        new DelegatingDataSource(pool(postgres.url() + "&ApplicationName=wrapped", 10));
    List<Future<?>> results = new ArrayList<>(keepBusy(wrapped, Duration.ofSeconds(20)));
    results.addAll(keepBusy(plain, Duration.ofSeconds(6)));

    awaitAll(results);

    soon().untilAsserted(() -> assertThat(connectionsOf("plain")).isEqualTo(11));
    assertThat(connectionsOf("wrapped")).isEqualTo(10);
  }

  @Test
  void aSilentDatabaseCostsAFixedNumberOfThreadsAndSockets() throws Exception {
    Cable cable = closing(new Cable(postgres.port));
    HikariDataSource pool = pool(postgres.url().replace(":" + postgres.port, ":" + cable.port), 1);
    pool.getConnection().close();
    RangeGenerators ranges = RangeGenerators.create(JdbcStores.ranges(pool), 10);
    closing(ranges::stop);
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    cable.cut();

    awaitAll(
        inParallel(
            10,
            i ->
                () -> {
                  for (int call = 0; call < 2; call++) {
                    assertThatThrownBy(ranges.named("silent" + i)::nextId)
                        .isInstanceOf(IdUnavailableException.class);
                  }
                  return null;
                }));

    assertThat(Thread.getAllStackTraces().keySet())
        .filteredOn(thread -> !before.contains(thread) && thread.getName().startsWith("idgen"))
        .hasSizeBetween(1, 4);
    assertThat(cable.connections()).as("ever opened").isLessThanOrEqualTo(6);
    cable.mend();
    for (int i = 0; i < 10; i++) {
      soon().ignoreExceptions().until(ranges.named("silent" + i)::nextId, id -> id > 0);
    }
  }
}
