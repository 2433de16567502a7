package dev.idgen.store.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.util.Credentials;
import dev.idgen.Refusal;
import dev.idgen.lease.LeaseStore;
import dev.idgen.range.RangeGenerator;
import dev.idgen.range.RangeStore;
import dev.idgen.servers.MariaDb;
import dev.idgen.servers.MySql;
import dev.idgen.servers.Postgres;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.store.LeaseStoreContract;
import dev.idgen.store.jdbc.internal.JdbcLeaseStore;
import dev.idgen.ulid.UlidGenerator;
import dev.idgen.uuid.UuidV7Generator;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.LongStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

class JdbcStoresTest {
  @TempDir static Path directory;

  abstract static class Contract extends LeaseStoreContract {
    HikariDataSource pool;
    private boolean heldLeasesWhenEmpty;

    void use(String url) {
      pool = closing(new HikariDataSource());
      pool.setJdbcUrl(url);
      heldLeasesWhenEmpty = new JdbcLeaseStore(pool, "default").holdsLeases();
    }

    @Override
    protected LeaseStore connect(String namespace) {
      return JdbcStores.leases(pool, namespace);
    }

    @Override
    protected String stored(String namespace, String key) {
      return new JdbcTemplate(pool)
          .queryForObject(
              "SELECT lease_value FROM idgen_lease WHERE lease_namespace = ? AND lease_key = ?",
              String.class,
              namespace,
              key);
    }

    @Test
    void aConnectionIsLeftAsItWasFound() throws SQLException {
      try (Connection connection = DriverManager.getConnection(pool.getJdbcUrl())) {
        JdbcLeaseStore store =
            new JdbcLeaseStore(new SingleConnectionDataSource(connection, true), "left");
        assertThat(store.compareAndSet("1", null, "a")).isTrue();
        assertThat(store.compareAndSet("1", null, "b")).isFalse();

        try (Statement next = connection.createStatement()) {
          assertThat(next.getQueryTimeout()).isZero();
        }
        assertThat(connection.getAutoCommit()).isTrue();
      }
    }

    @Test
    void aPoolWithAutoCommitOffKeepsWhatIsWritten() throws SQLException {
      try (HikariDataSource manual = new HikariDataSource()) {
        manual.setJdbcUrl(pool.getJdbcUrl());
        manual.setMaximumPoolSize(1);
        manual.setAutoCommit(false);
        JdbcLeaseStore store =
            new JdbcLeaseStore(new LazyConnectionDataSourceProxy(manual), "manual");
        assertThat(store.compareAndSet("1", null, "a")).isTrue();
        assertThat(store.compareAndSet("1", null, "b")).isFalse();
      }
      assertThat(stored("manual", "1")).isEqualTo("a");
    }

    @Test
    void aDatabaseWithNoAddressIsEmbedded() {
      assertThat(new JdbcLeaseStore(pool, "default").isEmbedded())
          .isEqualTo(!pool.getJdbcUrl().contains("127.0.0.1"));
    }

    @Test
    void holdsLeasesOnlyOnceOneIsWritten() throws SQLException {
      assertThat(heldLeasesWhenEmpty).as("with no table").isFalse();
      JdbcLeaseStore store = new JdbcLeaseStore(pool, "probed");
      assertThat(store.list()).isEmpty();
      assertThat(store.holdsLeases()).as("with no row").isFalse();
      store.compareAndSet("1", null, "a");
      assertThat(store.holdsLeases()).isTrue();
    }

    @Test
    void rangesAreDenseStartWhereToldAndKeepFormatOne() throws Exception {
      RangeStore ranges = JdbcStores.durableRanges(pool);
      assertThat(ranges.reserve("a", 1, 10)).isEqualTo(new RangeStore.Block(1, 10, 1));
      assertThat(ranges.reserve("a", 1, 5)).isEqualTo(new RangeStore.Block(11, 5, 1));
      assertThat(ranges.reserve("a", 1L << 60, 5).first()).isEqualTo(1L << 60);
      JdbcTemplate jdbc = new JdbcTemplate(pool);
      jdbc.execute(
          "INSERT INTO idgen_range (range_name, format_version, next_value) VALUES ('old', 1, 500),"
              + " ('later', 2, 7)");
      assertThat(ranges.reserve("old", 1, 5).first()).isEqualTo(500);
      assertThatThrownBy(() -> ranges.reserve("later", 1, 5))
          .hasMessageContaining("format version 2");
      assertThat(
              jdbc.queryForList(
                  "SELECT next_value FROM idgen_range WHERE range_name IN ('old', 'later')",
                  Long.class))
          .containsExactlyInAnyOrder(505L, 7L);
    }

    @Test
    void onlyADatabaseServerThatIsNotDeclaredDurableCanForget() throws Exception {
      LeaseStore ordinary = JdbcStores.leases(pool);
      LeaseStore durable = JdbcStores.durableLeases(pool, "default");
      for (LeaseStore store : List.of(ordinary, durable)) {
        store.read("1");
        store.disconnect();
      }

      assertThat(ordinary.canForget()).isEqualTo(pool.getJdbcUrl().contains("127.0.0.1"));
      assertThat(durable.canForget()).isFalse();
    }

    @Test
    void racingProcessesGetDisjointBlocksWithNoGap() throws Exception {
      Callable<Long> fetch = () -> JdbcStores.durableRanges(pool).reserve("raced", 1, 5).first();
      ExecutorService processes = Executors.newFixedThreadPool(3);
      closing(processes::shutdown);
      List<Long> firsts = new ArrayList<>();
      for (Future<Long> first : processes.invokeAll(Collections.nCopies(18, fetch))) {
        firsts.add(first.get());
      }

      assertThat(firsts)
          .containsExactlyInAnyOrderElementsOf(
              LongStream.range(0, 18).mapToObj(block -> 1 + 5 * block).toList());
    }

    @Test
    void aBlockComesWhileEveryPooledConnectionIsHeld() throws Exception {
      List<Connection> held = new ArrayList<>();
      try {
        do {
          held.add(pool.getConnection());
        } while (held.size() < pool.getMaximumPoolSize());
        assertThat(RangeGenerator.builder(JdbcStores.durableRanges(pool), "held").build().nextId())
            .isEqualTo(1);
      } finally {
        for (Connection connection : held) {
          connection.close();
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"jdbc:sqlite::memory:", "jdbc:sqlite:", "jdbc:h2:mem:"})
  void aDatabaseThatLivesInOneConnectionKeepsItsRanges(String url) throws Exception {
    try (HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl(url);
      pool.setMaximumPoolSize(1);
      JdbcStores.ranges(pool).reserve("a", 1, 5);
      assertThat(JdbcStores.ranges(pool).reserve("a", 1, 5).first()).isEqualTo(6);
    }
  }

  @Nested
  class H2 extends Contract {
    @Override
    protected void startServer() {
      use("jdbc:h2:mem:" + UUID.randomUUID());
    }
  }

  @Nested
  class PostgreSql extends Contract {
    Postgres postgres;

    @Override
    protected void startServer() {
      postgres = closing(Postgres.started());
      use(postgres.url());
    }

    private static Connection inSchema(String schema, Connection connection) throws SQLException {
      connection.setSchema(schema);
      return connection;
    }

    @Test
    void aBlockComesFromTheTableThatTheApplicationSees() throws Exception {
      postgres.sql(
          "CREATE USER provided SUPERUSER; CREATE SCHEMA provided; CREATE SCHEMA wrapped; CREATE"
              + " SCHEMA subclassed; CREATE SCHEMA configured");
      postgres.sql("ALTER USER provided SET search_path = provided");
      HikariDataSource subclassed =
          closing(
              new HikariDataSource() {
                @Override
                public Connection getConnection() throws SQLException {
                  return inSchema("subclassed", super.getConnection());
                }
              });
      subclassed.setJdbcUrl(postgres.url());
      HikariDataSource provided = closing(new HikariDataSource());
      provided.setJdbcUrl(postgres.url().replace("?user=postgres", ""));
      provided.setUsername("postgres");
      provided.setCredentialsProvider(() -> Credentials.of("provided", ""));
      HikariDataSource configured = closing(new HikariDataSource());
      configured.setJdbcUrl(postgres.url());
      configured.setSchema("configured");
      HikariDataSource plain = closing(new HikariDataSource());
      plain.setJdbcUrl(postgres.url());
      DataSource wrapped =
          new DelegatingDataSource(plain) {
            @Override
            public Connection getConnection() throws SQLException {
              return inSchema("wrapped", super.getConnection());
            }
          };

      assertThat(List.of(subclassed, provided, configured, wrapped))
          .allSatisfy(
              source -> {
                JdbcStores.ranges(source).reserve("seen", 1, 5);
                assertThat(
                        new JdbcTemplate(source)
                            .queryForList("SELECT next_value FROM idgen_range", Long.class))
                    .containsExactly(6L);
              });
    }

    private HikariDataSource withAutoCommitOff(String user) {
      postgres.sql(
          "CREATE USER %1$s CONNECTION LIMIT 1; CREATE SCHEMA of_%1$s AUTHORIZATION %1$s"
              .formatted(user));
      HikariDataSource manual = closing(new HikariDataSource());
      manual.setJdbcUrl(postgres.url().replace("user=postgres", "user=" + user));
      manual.setMaximumPoolSize(1);
      manual.setAutoCommit(false);
      return manual;
    }

    @Test
    void aMissingTableDoesNotUndoTheSchemaOfAPoolWithAutoCommitOff() throws Exception {
      HikariDataSource manual = withAutoCommitOff("wrapped_manual");
      manual.setSchema("of_wrapped_manual");

      assertThat(new JdbcLeaseStore(new DelegatingDataSource(manual), "default").holdsLeases())
          .isFalse();

      try (Connection connection = manual.getConnection()) {
        assertThat(connection.getSchema()).isEqualTo("of_wrapped_manual");
      }
    }

    @ParameterizedTest
    @ValueSource(strings = {"by_schema", "by_init_sql"})
    void theTablesStayInThePoolsSchemaThoughTheApplicationsRollbackUndidIt(String user)
        throws Exception {
      HikariDataSource manual = withAutoCommitOff(user);
      manual.setSchema(user.equals("by_schema") ? "of_" + user : null);
      manual.setConnectionInitSql(user.equals("by_schema") ? null : "set search_path = of_" + user);
      try (Connection connection = manual.getConnection()) {
        connection.rollback();
      }

      assertThat(JdbcStores.ranges(manual).reserve("a", 1, 5).first())
          .as("from the pool")
          .isEqualTo(1);
      postgres.sql("ALTER USER " + user + " CONNECTION LIMIT 2");
      assertThat(JdbcStores.ranges(manual).reserve("a", 1, 5).first())
          .as("beside the pool")
          .isEqualTo(6);

      manual.getHikariPoolMXBean().softEvictConnections();
      try (Connection connection = manual.getConnection()) {
        connection.rollback();
      }
      new JdbcLeaseStore(manual, "default").compareAndSet("1", null, "a");
      assertThat(
              new JdbcTemplate(pool)
                  .queryForList(
                      "SELECT lease_value FROM of_" + user + ".idgen_lease", String.class))
          .containsExactly("a");
    }

    @Test
    void thePoolServesABlockWhenTheServerHasNoRoomBesideIt() throws Exception {
      postgres.sql("CREATE USER limited CONNECTION LIMIT 1; CREATE SCHEMA AUTHORIZATION limited");
      HikariDataSource limited = closing(new HikariDataSource());
      limited.setJdbcUrl(postgres.url().replace("user=postgres", "user=limited"));
      limited.setMaximumPoolSize(1);
      limited.getConnection().close();

      assertThat(JdbcStores.ranges(limited).reserve("full", 1, 5).first()).isEqualTo(1);
    }

    @Test
    void aUserWhoMayNotMakeTheTableIsGivenTheDdlAndThatIsEnough() {
      postgres.sql("CREATE USER app; CREATE SCHEMA locked; GRANT USAGE ON SCHEMA locked TO app");
      DataSource restricted =
          new DriverManagerDataSource(
              postgres.url().replace("user=postgres", "user=app&currentSchema=locked"));
      SnowflakeGenerator.Builder builder =
          SnowflakeGenerator.builder().store(new JdbcLeaseStore(restricted, "default"));
      String remedy = ((Refusal) catchThrowable(builder::build)).remedy();
      postgres.sql("SET search_path = locked; " + remedy.substring(remedy.indexOf("CREATE TABLE")));
      assertThat(new JdbcLeaseStore(restricted, "default").holdsLeases())
          .as("a table that cannot be read may")
          .isTrue();
      postgres.sql("GRANT SELECT, INSERT, UPDATE ON locked.idgen_lease TO app");
      try (SnowflakeGenerator generator = builder.build()) {
        assertThat(generator.nextId()).isPositive();
      }
    }
  }

  @Nested
  class Maria extends Contract {
    @Override
    protected void startServer() {
      use(closing(new MariaDb()).url());
    }

    /** The update waits for a rival's, and then finds the row changed since its snapshot. */
    @Test
    void aConflictUnderSnapshotIsolationIsALostRace() throws Exception {
      JdbcTemplate jdbc = new JdbcTemplate(pool);
      LeaseStore store =
          JdbcStores.leases(
              new DriverManagerDataSource(
                  pool.getJdbcUrl()
                      + "&transactionIsolation=SERIALIZABLE"
                      + "&sessionVariables=innodb_snapshot_isolation=ON"),
              "snapshot");
      store.compareAndSet("1", null, "a");
      FutureTask<Boolean> write = new FutureTask<>(() -> store.compareAndSet("1", "a", "c"));
      try (Connection rival = pool.getConnection();
          Statement statement = rival.createStatement()) {
        rival.setAutoCommit(false);
        statement.execute(
            "UPDATE idgen_lease SET lease_value = 'b' WHERE lease_namespace = 'snapshot'");
        new Thread(write).start();
        Fixture.soon()
            .pollInterval(Duration.ofMillis(200))
            .until(
                () ->
                    !jdbc.queryForList("SELECT 1 FROM information_schema.innodb_lock_waits")
                        .isEmpty());
        rival.commit();
      }

      assertThat(write.get()).isFalse();
    }

    @Test
    void timeFirstIdsSortByCreationInTheColumnTypesThatTheManualNames() {
      JdbcTemplate jdbc = new JdbcTemplate(pool);
      jdbc.execute(
          "CREATE TABLE sorted (n INT, v7 UUID, ulid CHAR(26) CHARACTER SET ascii COLLATE"
              + " ascii_bin)");
      UuidV7Generator uuids = UuidV7Generator.create();
      UlidGenerator ulids = UlidGenerator.create();
      for (int n = 0; n < 200; n++) {
        jdbc.update(
            "INSERT INTO sorted VALUES (?, ?, ?)", n, uuids.nextId().toString(), ulids.nextId());
      }
      for (String column : List.of("v7", "ulid")) {
        assertThat(jdbc.queryForList("SELECT n FROM sorted ORDER BY " + column, Integer.class))
            .hasSize(200)
            .isSorted();
      }
    }
  }

  @Nested
  class MySqlServer extends Contract {
    @Override
    protected void startServer() {
      use(closing(new MySql()).url());
    }
  }

  @Nested
  class HyperSql extends Contract {
    @Override
    protected void startServer() {
      use("jdbc:hsqldb:mem:" + UUID.randomUUID());
    }
  }

  @Nested
  class Derby extends Contract {
    @Override
    protected void startServer() {
      use("jdbc:derby:memory:" + UUID.randomUUID() + ";create=true");
    }
  }

  @Nested
  class SqLite extends Contract {
    @Override
    protected void startServer() {
      use("jdbc:sqlite:" + directory.resolve("sqlite"));
    }
  }
}
