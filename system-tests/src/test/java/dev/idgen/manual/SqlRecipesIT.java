package dev.idgen.manual;

import static dev.idgen.snowflake.SnowflakeLayout.DEFAULT;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.backfill.SqlScript;
import dev.idgen.servers.Database;
import dev.idgen.servers.MariaDb;
import dev.idgen.servers.MySql;
import dev.idgen.servers.Postgres;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.snowflake.SnowflakeLayout.Role;
import dev.idgen.store.jdbc.JdbcStores;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** The SQL of the pages on existing rows and on IDs in SQL, run as it is printed. */
class SqlRecipesIT {
  @AutoClose private static Postgres postgres;

  private final DriverManagerDataSource dataSource = new DriverManagerDataSource(postgres.url());
  private final JdbcTemplate jdbc = new JdbcTemplate(dataSource);

  @BeforeAll
  static void start() {
    postgres = Postgres.started("fsync=off");
  }

  @BeforeEach
  void install() {
    postgres.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
    SqlScript.runOn(postgres);
    postgres.sql(Manual.block("sql.md", "SELECT idgen_install"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"serial", "bigint GENERATED ALWAYS AS IDENTITY"})
  void rekeyingATable(String key, @TempDir Path classes) throws Exception {
    postgres.sql(
        """
        CREATE TABLE orders (id %s PRIMARY KEY, label int, created_at timestamptz NOT NULL);
        CREATE TABLE order_lines (order_id int REFERENCES orders, label int);
        INSERT INTO orders (label, created_at)
          SELECT n, timestamptz '2024-02-01Z' + (n * 7919 %% 500) * interval '25 hours 1.001 s'
          FROM generate_series(1, 6000) n;
        INSERT INTO order_lines SELECT id, label FROM orders, generate_series(1, 2);
        INSERT INTO order_lines VALUES (NULL, 0);
        """
            .formatted(key));
    postgres.sql(Manual.block("sql.md", "CREATE TABLE order_ids"));
    String replaceKeys = Manual.block("sql.md", "BEGIN;");
    Manual.compile("MapOrderIds", Manual.block("sql.md", "MapOrderIds"), classes);
    try (SnowflakeGenerator ids =
            SnowflakeGenerator.builder().store(JdbcStores.leases(dataSource, "default")).build();
        URLClassLoader loader =
            new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader())) {
      Runnable job =
          (Runnable)
              loader
                  .loadClass("MapOrderIds")
                  .getConstructor(JdbcTemplate.class, SnowflakeGenerator.class)
                  .newInstance(jdbc, ids);
      job.run();
      postgres.sql("DELETE FROM order_ids WHERE old_id > 5500"); // As if it had been interrupted.
      assertThatThrownBy(() -> postgres.sql(replaceKeys)).hasMessageContaining("not-null");
      assertThat(postgres.sql("SELECT max(id) FROM orders")).isEqualTo("6000");
      job.run();
    }
    postgres.sql(replaceKeys);

    assertThat(postgres.sql("SELECT count(*) FROM orders WHERE idgen_time(id) = created_at"))
        .isEqualTo("6000");
    assertThat(
            postgres.sql(
                "SELECT count(*) FROM order_lines l JOIN orders o ON (o.id, o.label) = (l.order_id,"
                    + " l.label)"))
        .isEqualTo("12000");
    assertThatThrownBy(() -> postgres.sql("INSERT INTO order_lines VALUES (1, 1)"))
        .hasMessageContaining("order_lines_order_id_fkey");

    postgres.sql(Manual.block("sql.md", "SET DEFAULT idgen_next_id()"));
    postgres.sql("INSERT INTO orders (created_at) VALUES (now())");
    assertThat(jdbc.queryForList(Manual.block("sql.md", "interval '7 days'")))
        .singleElement()
        .satisfies(row -> assertThat(row).containsEntry("idgen_machine", 511));
  }

  @Test
  void partitioningByMonth() {
    postgres.sql(Manual.block("sql.md", "PARTITION BY RANGE"));
    postgres.sql(
        """
        INSERT INTO events SELECT idgen_lowest(t), t
        FROM generate_series(timestamptz '2026-01-01Z', '2026-03-01Z', '10 minutes') t;
        INSERT INTO events (payload) VALUES ('now');
        ANALYZE events
        """);

    assertThat(postgres.sql("SELECT count(*) FROM events_2026_01")).isEqualTo("" + 31 * 144);
    assertThat(postgres.sql("SELECT count(*) FROM events_2026_02")).isEqualTo("" + 28 * 144);
    assertThat(jdbc.queryForList(Manual.block("sql.md", "EXPLAIN"), String.class))
        .isEqualTo(Manual.block("sql.md", "Index Cond").lines().toList());
  }

  @Test
  void aGeneratedColumnIsStored() {
    postgres.sql("CREATE TABLE orders (id bigint); INSERT INTO orders VALUES (1 << 22)");
    postgres.sql(Manual.block("sql.md", "GENERATED ALWAYS AS"));

    assertThat(postgres.sql("SELECT generated_at = '2024-01-01 00:00:00.001Z' FROM orders"))
        .isEqualTo("t");
    assertThat(postgres.sql("SELECT attgenerated FROM pg_attribute WHERE attname = 'generated_at'"))
        .isEqualTo("s");
  }

  @Test
  void theStatedPrivilegesAreEnoughToGenerateAnId() {
    postgres.sql(
        """
        CREATE ROLE clerk;
        GRANT USAGE ON SCHEMA public TO clerk;
        GRANT USAGE, UPDATE ON SEQUENCE idgen_tick_and_sequence TO clerk
        """);

    assertThat(
            new JdbcTemplate(
                    new DriverManagerDataSource(postgres.url() + "&options=-c%20role=clerk"))
                .queryForObject(
                    "SELECT current_user || idgen_machine(idgen_next_id())", String.class))
        .isEqualTo("clerk511");
  }

  @ParameterizedTest
  @ValueSource(strings = {"MySQL", "MariaDB"})
  void theExpressionsAgreeWithJava(String server) {
    long from = DEFAULT.lowest(Instant.parse("2026-02-01T00:00:00Z"));
    long to = DEFAULT.lowest(Instant.parse("2026-03-01T00:00:00Z"));
    List<Long> ids =
        LongStream.concat(
                LongStream.of(0, from - 1, from, to - 1, to),
                new Random(16).longs(500, 0, Long.MAX_VALUE >> 1))
            .sorted()
            .boxed()
            .toList();
    String month = Manual.block("sql.md", "TIMESTAMPADD");
    try (Database database = server.equals("MySQL") ? new MySql() : new MariaDb()) {
      database.sql("CREATE TABLE orders (id BIGINT PRIMARY KEY)");
      database.sql(
          ids.stream()
              .map(id -> "(" + id + ")")
              .collect(Collectors.joining(",", "INSERT INTO orders VALUES ", "")));

      assertThat(checkedIds(database, month))
          .isEqualTo(ids.stream().filter(id -> id >= from && id < to).toList());
      assertThat(
              checkedIds(
                  database,
                  month.replace("2026-02-01", "2020-01-01").replace("2026-03-01", "2090-01-01")))
          .isEqualTo(ids);
    }
  }

  private static List<Long> checkedIds(Database database, String query) {
    return new JdbcTemplate(new DriverManagerDataSource(database.url()))
        .query(
            query,
            (row, index) -> {
              long id = row.getLong("id");
              assertThat(row.getObject("created_at", LocalDateTime.class).toInstant(UTC))
                  .isEqualTo(DEFAULT.timestampOf(id));
              assertThat(row.getLong("machine_id")).isEqualTo(DEFAULT.valueOf(Role.MACHINE, id));
              return id;
            });
  }
}
