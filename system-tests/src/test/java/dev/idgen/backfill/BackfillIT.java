package dev.idgen.backfill;

import static dev.idgen.snowflake.SnowflakeLayout.DEFAULT;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import dev.idgen.servers.Postgres;
import dev.idgen.snowflake.Backfill;
import dev.idgen.snowflake.SnowflakeGenerator;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Every kind of writer at once, on one table of a real PostgreSQL. */
class BackfillIT {
  private static final int ROUNDS = 40;
  private static final int ROWS_PER_ROUND = 25_000;

  @AutoClose private final Postgres postgres = Postgres.started("fsync=off", "work_mem=128MB");

  @AutoClose("shutdownNow")
  private final ExecutorService threads = Executors.newCachedThreadPool();

  /** The eleven writers begin each round together, so that all of them overlap on any machine. */
  private final Phaser rounds = new Phaser(11);

  private interface Round {
    void write(JdbcTemplate jdbc, int round);
  }

  @Test
  void twoBackfillsAnApplicationAndEightSqlConnectionsNeverCollide() {
    ApplicationContextRunner app =
        new ApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(IdgenAutoConfiguration.class))
            .withBean(DataSource.class, this::pool)
            .withPropertyValues("idgen.lease.store=jdbc");
    app.run(
        live ->
            app.run(
                job ->
                    writeTogether(
                        live.getBean(SnowflakeGenerator.class),
                        job.getBean(SnowflakeGenerator.class))));

    assertThat(postgres.sql("SELECT count(*) || ' ' || count(DISTINCT id) FROM orders"))
        .isEqualTo("2200000 2200000");
    assertThat(
            postgres.sql(
                "SELECT count(*) FROM orders WHERE idgen_time(id) = timestamptz 'epoch' +"
                    + " created_millis * interval '1 ms'"))
        .isEqualTo("2000000");
    assertThat(postgres.sql("SELECT count(DISTINCT idgen_machine(id)) FROM orders")).isEqualTo("4");
  }

  private void writeTogether(SnowflakeGenerator live, SnowflakeGenerator job) throws Exception {
    SqlScript.runOn(postgres);
    postgres.sql(
        "SELECT idgen_install(); CREATE TABLE orders (id bigint NOT NULL DEFAULT idgen_next_id(),"
            + " created_millis bigint)");
    long[] rows = creationTimes();
    try (Backfill first = live.backfill();
        Backfill second = job.backfill()) {
      List<Callable<Void>> writers = new ArrayList<>();
      for (Backfill backfill : List.of(first, second)) {
        writers.add(writer((jdbc, round) -> backfillRound(jdbc, backfill, rows, round)));
      }
      writers.add(
          writer(
              (jdbc, round) ->
                  jdbc.update("INSERT INTO orders (id) SELECT unnest(?)", live.nextIds(3_000))));
      for (int i = 0; i < 8; i++) {
        writers.add(
            writer(
                (jdbc, round) ->
                    jdbc.update(
                        "INSERT INTO orders (created_millis) SELECT NULL FROM generate_series(1,"
                            + " 250)")));
      }
      for (Future<Void> writer : threads.invokeAll(writers, 5, MINUTES)) {
        writer.get();
      }
    }
  }

  /** A million unsorted times, of which every tenth is a midnight, as from a DATE column. */
  private static long[] creationTimes() {
    long[] millis =
        new Random(16)
            .longs(
                ROUNDS * ROWS_PER_ROUND, DEFAULT.epoch().toEpochMilli(), System.currentTimeMillis())
            .toArray();
    for (int i = 0; i < millis.length; i += 10) {
      millis[i] -= millis[i] % Duration.ofDays(1).toMillis();
    }
    return millis;
  }

  private static void backfillRound(JdbcTemplate jdbc, Backfill backfill, long[] rows, int round) {
    long[] millis = Arrays.copyOfRange(rows, round * ROWS_PER_ROUND, (round + 1) * ROWS_PER_ROUND);
    // Some rows are as recent as those of the live writers.
    Arrays.fill(millis, 0, 100, System.currentTimeMillis());
    long[] ids = new long[millis.length];
    Arrays.setAll(ids, i -> backfill.idAt(Instant.ofEpochMilli(millis[i])));
    jdbc.update("INSERT INTO orders SELECT * FROM unnest(?, ?)", ids, millis);
  }

  private Callable<Void> writer(Round writer) {
    return () -> {
      try (var connection = new SingleConnectionDataSource(postgres.url(), true)) {
        JdbcTemplate jdbc = new JdbcTemplate(connection);
        for (int round = 0; round < ROUNDS; round++) {
          rounds.arriveAndAwaitAdvance();
          writer.write(jdbc, round);
        }
        return null;
      } finally {
        rounds.arriveAndDeregister();
      }
    };
  }

  private DataSource pool() {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(postgres.url());
    pool.setMaximumPoolSize(2);
    return pool;
  }
}
