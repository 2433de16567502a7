package dev.idgen.backfill;

import static dev.idgen.snowflake.SnowflakeLayout.DEFAULT;
import static java.time.ZoneOffset.UTC;
import static java.time.temporal.ChronoUnit.MICROS;
import static java.time.temporal.ChronoUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.idgen.lease.LeaseStore;
import dev.idgen.servers.Postgres;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.snowflake.SnowflakeLayout;
import dev.idgen.snowflake.SnowflakeLayout.Field;
import dev.idgen.snowflake.SnowflakeLayout.Role;
import dev.idgen.store.jdbc.JdbcStores;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import liquibase.integration.spring.SpringLiquibase;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** The functions of snowflake.sql, on a PostgreSQL whose clock can be stepped. */
class SqlFunctionsIT {
  @AutoClose private static Postgres postgres;

  @AutoClose
  private final SingleConnectionDataSource connection =
      new SingleConnectionDataSource(postgres.url(), true);

  private final JdbcTemplate jdbc = new JdbcTemplate(connection);
  private final LeaseStore store =
      JdbcStores.leases(new DriverManagerDataSource(postgres.url()), "default");

  @BeforeAll
  static void start() {
    postgres = new Postgres();
    postgres.fakeTheClock();
    postgres.start();
  }

  @BeforeEach
  void runTheScriptInAnEmptySchema() {
    postgres.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
    SqlScript.runOn(postgres);
  }

  static Stream<Arguments> layouts() {
    return Stream.concat(
        SnowflakeLayout.presets().entrySet().stream()
            .map(preset -> Arguments.of("layout => '" + preset.getKey() + "'", preset.getValue())),
        Stream.of(
            Arguments.of("datacenter => 0", DEFAULT.withBits(41, 5, 5, 12, 0)),
            Arguments.of(
                "layout => 'sonyflake', shard_bits => 2",
                SnowflakeLayout.SONYFLAKE.withBits(39, 0, 16, 6, 2)),
            Arguments.of(
                "epoch => '2015-06-01 00:00:00.12Z', tick => '250 ms', time_bits => 33,"
                    + " machine_bits => 4, shard_bits => 3",
                DEFAULT
                    .withEpoch(Instant.parse("2015-06-01T00:00:00.120Z"))
                    .withTick(Duration.ofMillis(250))
                    .withBits(33, 0, 4, 9, 3))));
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void javaAndSqlAgree(String arguments, SnowflakeLayout layout) {
    jdbc.execute("SET timezone = 'Australia/Lord_Howe'");
    install(arguments + ", leases_here => true");
    // The application accepts the layout record that the script wrote.
    SnowflakeGenerator.builder().layout(layout).datacenter(0).store(store).build().close();

    Random random = new Random(16);
    int bits = layout.fields().stream().mapToInt(Field::bits).sum();
    long micros = MICROS.between(layout.epoch(), layout.end());
    for (int i = 0; i < 500; i++) {
      long id = i == 0 ? -1L >>> (64 - bits) : random.nextLong() >>> (64 - bits);
      Instant instant = layout.epoch().plus(random.nextLong(-micros / 9, micros / 9 * 10), MICROS);
      jdbc.query(
          "SELECT idgen_time(?), idgen_machine(?), idgen_lowest(?)",
          row -> {
            assertThat(row.getObject(1, OffsetDateTime.class).toInstant())
                .isEqualTo(layout.timestampOf(id));
            assertThat(row.getLong(2)).isEqualTo(layout.valueOf(Role.MACHINE, id));
            assertThat(row.getLong(3)).isEqualTo(layout.lowest(instant));
          },
          id,
          id,
          instant.atOffset(UTC));
    }
    assertThat(value("idgen_lowest('infinity')")).isEqualTo(layout.lowest(Instant.MAX));
    assertThat(value("idgen_lowest('-infinity')")).isZero();
    assertThat(postgres.sql("SELECT idgen_lowest(NULL)")).isEqualTo("null");

    long machineId = (1L << (layout.bits(Role.MACHINE) - 1)) - 1;
    assertThat(nextIds(300))
        .isSorted()
        .doesNotHaveDuplicates()
        .allSatisfy(
            id -> {
              assertThat(layout.valueOf(Role.MACHINE, id)).isEqualTo(machineId);
              assertThat(layout.valueOf(Role.SHARD, id)).isZero();
              assertThat(layout.timestampOf(id)).isCloseTo(Instant.now(), within(2, MINUTES));
            });
  }

  @Test
  void theFunctionsServeAnIndexAndSurviveAnotherRun() {
    install("leases_here => true");
    postgres.sql(
        """
        CREATE TABLE t (id bigint PRIMARY KEY DEFAULT idgen_next_id(), n int, at timestamptz);
        CREATE INDEX ON t (idgen_time(id), idgen_machine(id), idgen_lowest(at));
        INSERT INTO t (n) VALUES (1)
        """);
    String records = "SELECT string_agg(lease_value, ',' ORDER BY lease_key) FROM idgen_lease";
    String before = postgres.sql(records);

    SqlScript.runOn(postgres);
    install("");
    postgres.sql("INSERT INTO t (n) VALUES (2)");

    assertThat(postgres.sql(records)).isEqualTo(before);
    assertThat(jdbc.queryForList("SELECT n FROM t ORDER BY id", Integer.class))
        .containsExactly(1, 2);
    assertThat(value("(SELECT count(DISTINCT idgen_machine(id)) FROM t)")).isEqualTo(1);
  }

  @Test
  void flywayRunsTheScriptRepeatedly(@TempDir Path migrations) throws Exception {
    postgres.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
    for (int run = 1; run <= 2; run++) {
      try (InputStream script = SnowflakeLayout.class.getResourceAsStream("snowflake.sql")) {
        Files.copy(script, migrations.resolve("V" + run + ".0__idgen.sql"));
      }
      Files.writeString(
          migrations.resolve("V" + run + ".1__install.sql"),
          """
          SELECT idgen_install(leases_here => true);
          CREATE TABLE IF NOT EXISTS t (id bigint PRIMARY KEY DEFAULT idgen_next_id());
          INSERT INTO t DEFAULT VALUES;
          """);
      Flyway.configure()
          .dataSource(new DriverManagerDataSource(postgres.url()))
          .locations("filesystem:" + migrations)
          .load()
          .migrate();
    }

    assertThat(jdbc.queryForList("SELECT idgen_machine(id) FROM t", Integer.class))
        .containsExactly(511, 511);
  }

  @Test
  void liquibaseRunsTheScriptRepeatedly() throws Exception {
    System.setProperty("liquibase.analytics.enabled", "false");
    postgres.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
    for (int run = 1; run <= 2; run++) {
      SpringLiquibase liquibase = new SpringLiquibase();
      liquibase.setDataSource(new DriverManagerDataSource(postgres.url()));
      liquibase.setResourceLoader(new DefaultResourceLoader());
      liquibase.setChangeLog("classpath:dev/idgen/backfill/changelog.yaml");
      liquibase.afterPropertiesSet();
    }

    assertThat(jdbc.queryForList("SELECT idgen_machine(id) FROM t", Integer.class))
        .containsExactly(511, 511);
  }

  @Test
  void afterACrashAndAClockRollbackItCountsOnPastAFullSequence() {
    install("machine_id => 9");
    postgres.sql("CREATE TABLE t AS SELECT idgen_next_id() id");
    long before = Long.parseLong(postgres.sql("SELECT id FROM t"));
    postgres.kill();
    postgres.start();
    connection.resetConnection();
    postgres.setClockOffset(-3_600_000);
    try {
      assertThat(value("extract(epoch FROM now())"))
          .isLessThan(Instant.now().getEpochSecond() - 3_000);
      List<Long> ids = nextIds(9_000);

      assertThat(ids).isSorted().doesNotHaveDuplicates().allMatch(id -> id > before);
      assertThat(ids.stream().map(DEFAULT::timestampOf).distinct()).hasSizeBetween(3, 4);
      assertThat(ids).allMatch(id -> DEFAULT.valueOf(Role.MACHINE, id) == 9);
    } finally {
      postgres.setClockOffset(0);
    }
  }

  @Test
  void noApplicationCanTakeTheReservedMachineId() {
    SnowflakeGenerator.builder().store(store).build().close();
    install("");
    int reserved = (int) value("idgen_machine(idgen_next_id())");

    assertThatThrownBy(
            () -> SnowflakeGenerator.builder().store(store).leaseRange(reserved, reserved).build())
        .hasMessageContaining("taken");
    assertThatThrownBy(() -> SnowflakeGenerator.builder().store(store).machineId(reserved).build())
        .hasMessageContaining("idgen_next_id@public");
  }

  @Test
  void aNamedMachineIdMustBeFreeAndStartsAboveItsPreviousHolder() throws Exception {
    long until = System.currentTimeMillis() + 3_600_000;
    String record = "v=1 state=%s token=a since=1 until=%d holder=rival";
    store.compareAndSet("1", null, record.formatted("leased", until));
    store.compareAndSet("2", null, record.formatted("pinned", 5));
    store.compareAndSet("3", null, record.formatted("released", until));

    assertThatThrownBy(() -> install("machine_id => 1")).hasMessageContaining("1 is in use");
    assertThatThrownBy(() -> install("machine_id => 2")).hasMessageContaining("2 is in use");
    install("machine_id => 3");

    assertThat(DEFAULT.timestampOf(value("idgen_next_id()")))
        .isAfterOrEqualTo(Instant.ofEpochMilli(until));
    assertThat(store.read("3")).contains("state=leased", "idgen_next_id@public");
  }

  @Test
  void whereTheFleetLeasesElsewhereItWritesNoRowAndNeedsAMachineId() throws Exception {
    JdbcStores.leases(new DriverManagerDataSource(postgres.url()), "other").list();
    install("");
    assertThat(value("idgen_machine(4096)")).isEqualTo(1);
    assertThatThrownBy(() -> value("idgen_next_id()"))
        .hasMessageContainingAll("has no machine ID", "machine_id");

    install("machine_id => 7");

    assertThat(value("idgen_machine(idgen_next_id())")).isEqualTo(7);
    assertThat(value("(SELECT count(*) FROM idgen_lease)")).isZero();
  }

  @Test
  void itReservesNothingWhereTheFleetsNoteNamesAnotherStore() {
    postgres.sql(
        """
        CREATE TABLE idgen_fleet (lease_namespace text, lease_key text, lease_value text);
        INSERT INTO idgen_fleet VALUES
          ('default', 'store', 'v=1 store=redis id=a1'),
          ('local', 'store', 'v=1 store=this-database id=')
        """);

    assertThatThrownBy(() -> install("leases_here => true"))
        .hasMessageContainingAll("store=redis", "leases_here => false", "machine_id");
    assertThat(postgres.sql("SELECT to_regclass('idgen_lease')")).isEqualTo("null");

    install("leases_here => false, machine_id => 7");
    install("leases_here => true, namespace => 'local'");
    install("leases_here => true, namespace => 'unnoted'");
    assertThat(jdbc.queryForList("SELECT DISTINCT lease_namespace FROM idgen_lease", String.class))
        .containsExactlyInAnyOrder("local", "unnoted");
  }

  @Test
  void twoSchemasNeverShareAMachineId() {
    install("machine_id => 511");
    jdbc.execute("CREATE SCHEMA \"it's $$ two\"; SET search_path = \"it's $$ two\", public");
    try {
      assertThatThrownBy(() -> install("machine_id => 511")).hasMessageContaining("Another schema");
      install("machine_id => 5");

      assertThat(value("idgen_machine(idgen_next_id())")).isEqualTo(5);
      assertThat(value("idgen_machine(public.idgen_next_id())")).isEqualTo(511);
    } finally {
      jdbc.execute("DROP SCHEMA \"it's $$ two\" CASCADE");
    }
  }

  @Test
  void aLayoutThatDiffersFromTheFleetsOrTheSchemasIsRefused() {
    SnowflakeGenerator.builder().store(store).build().close();
    assertThatThrownBy(() -> install("epoch => '2020-01-01Z'"))
        .hasMessageContainingAll("The application has the layout", "2024-01-01", "2020-01-01");

    install("");
    assertThatThrownBy(() -> install("datacenter_bits => 5"))
        .hasMessageContaining("This schema has the layout");
  }

  @Test
  void theShardInstallerStillWorksFromOutsideTheSearchPath() {
    jdbc.execute("SET search_path = pg_catalog; SELECT public.idgen_install_shard('five', 5)");

    assertThat(SnowflakeLayout.INSTAGRAM.shardOf(value("five.next_id()"))).isEqualTo(5);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          layout => 'flake'      | must be default, js-safe
          epoch => '2999-01-01Z' | from 1970 until now
          tick => '2 s'          | to 1 second
          time_bits => 43        | 43 time
          shard_bits => 13       | -1 sequence
          machine_id => 1024     | from 0 to 1023
          machine_id => -1       | from 0 to 1023
          namespace => 'a b'     | 'a b'
          """)
  void invalidArgumentsAreRefused(String arguments, String message) {
    assertThatThrownBy(() -> install(arguments)).rootCause().hasMessageContaining(message);
  }

  private void install(String arguments) {
    jdbc.execute("SELECT idgen_install(" + arguments + ")");
  }

  private long value(String expression) {
    return jdbc.queryForObject("SELECT (" + expression + ")::bigint", Long.class);
  }

  private List<Long> nextIds(int count) {
    return jdbc.queryForList(
        "SELECT idgen_next_id() FROM generate_series(1, ?)", Long.class, count);
  }
}
