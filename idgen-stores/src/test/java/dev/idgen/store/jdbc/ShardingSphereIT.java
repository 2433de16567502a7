package dev.idgen.store.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.IdUnavailableException;
import dev.idgen.range.RangeGenerator;
import dev.idgen.servers.Postgres;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.store.jdbc.internal.JdbcLeaseStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.apache.shardingsphere.driver.api.yaml.YamlShardingSphereDataSourceFactory;
import org.apache.shardingsphere.driver.jdbc.core.connection.ShardingSphereConnection;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** ShardingSphere-JDBC sends reads to a replica that lags behind its primary. */
class ShardingSphereIT extends Fixture {
  private static final String CONFIGURATION =
      """
      databaseName: %1$s
      dataSources:
        writer:
          dataSourceClassName: com.zaxxer.hikari.HikariDataSource
          jdbcUrl: %2$s
          username: %1$s
          maximumPoolSize: 4
          minimumIdle: 0
        reader:
          dataSourceClassName: com.zaxxer.hikari.HikariDataSource
          jdbcUrl: %3$s
          username: %1$s
          maximumPoolSize: 4
          minimumIdle: 0
      rules:
        - !READWRITE_SPLITTING
          dataSourceGroups:
            split:
              writeDataSourceName: writer
              readDataSourceNames: [reader]
      """;

  @AutoClose private static Postgres primary;
  @AutoClose private static Postgres replica;
  @TempDir Path directory;

  /** Each test has a user and a database of the same name. */
  @BeforeAll
  static void start() throws Exception {
    primary = Postgres.started();
    for (String user : List.of("migrated", "empty", "restricted")) {
      primary.sql("CREATE USER " + user);
      primary.sql("CREATE DATABASE " + user + (user.equals("restricted") ? "" : " OWNER " + user));
    }
    DataSource migration = new DriverManagerDataSource(url(primary, "migrated"));
    JdbcStores.ranges(migration).reserve("orders", 1, 3);
    JdbcStores.leases(migration).list();
    replica = primary.startReplica();
  }

  @BeforeEach
  void lag() {
    replica.sql("SELECT pg_wal_replay_pause()");
  }

  private static String url(Postgres server, String user) {
    return server.url().replace("postgres?user=postgres", user + "?user=" + user);
  }

  private static String configurationOf(String user) {
    return CONFIGURATION.formatted(user, url(primary, user), url(replica, user));
  }

  /** ShardingSphere's own DataSource, which has loaded no table. */
  private DataSource direct(String user) throws Exception {
    DataSource dataSource =
        YamlShardingSphereDataSourceFactory.createDataSource(configurationOf(user).getBytes(UTF_8));
    closing((AutoCloseable) dataSource);
    return dataSource;
  }

  /** Its driver inside a pool, as in a Spring Boot application, with all tables loaded. */
  private DataSource pooled(String user) throws Exception {
    String allTables = "  - !SINGLE\n    tables: ['*.*']\n";
    Path file =
        Files.writeString(directory.resolve("rules.yaml"), configurationOf(user) + allTables);
    DataSource pool = pool("jdbc:shardingsphere:absolutepath:" + file, 1);
    try (Connection connection = pool.getConnection()) {
      closing(connection.unwrap(ShardingSphereConnection.class).getContextManager());
    }
    return pool;
  }

  @Test
  void processesThatReadFromAReplicaNeverRepeatAnId() throws Exception {
    DataSource dataSource = pooled("migrated");
    RangeGenerator one = range(JdbcStores.ranges(dataSource), "orders", 3);
    RangeGenerator other = range(JdbcStores.ranges(dataSource), "orders", 3);

    List<Long> ids = new ArrayList<>();
    for (int turn = 0; turn < 3; turn++) {
      ids.addAll(draw(one, 10));
      ids.addAll(draw(other, 10));
    }
    assertThat(ids).doesNotHaveDuplicates().allMatch(id -> id > 3);
  }

  @Test
  void leasesAreClaimedAndReleasedThoughTheReplicaNeverShowsThem() throws Exception {
    DataSource dataSource = pooled("migrated");
    List<SnowflakeGenerator> nodes = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      nodes.add(
          closing(
              SnowflakeGenerator.builder()
                  .store(JdbcStores.leases(dataSource))
                  .leaseRange(0, 1)
                  .build()));
    }
    nodes.forEach(SnowflakeGenerator::start);
    assertThat(nodes).map(node -> node.status().machineId()).containsExactlyInAnyOrder(0, 1);

    nodes.forEach(SnowflakeGenerator::close);
    assertThat(JdbcStores.leases(pool(url(primary, "migrated"), 1)).list().values())
        .filteredOn(value -> value.contains("state=released"))
        .hasSize(2);
  }

  @Test
  void missingTablesAreCreated() throws Exception {
    replica.sql("SELECT pg_wal_replay_resume()");
    DataSource dataSource = pooled("empty");
    DataSource startedMeanwhile = direct("empty");

    assertThat(new JdbcLeaseStore(dataSource, "default").holdsLeases()).isFalse();
    assertThat(draw(range(JdbcStores.ranges(dataSource), "orders", 3), 5))
        .containsExactly(1L, 2L, 3L, 4L, 5L);
    assertThat(range(JdbcStores.ranges(startedMeanwhile), "orders", 3).nextId()).isGreaterThan(5);
    try (SnowflakeGenerator generator =
        SnowflakeGenerator.builder().store(JdbcStores.leases(dataSource)).build()) {
      generator.start();
      assertThat(generator.nextId()).isPositive();
    }
  }

  @Test
  void aUserWhoMayNotCreateTheTableIsShownItsDdl() throws Exception {
    RangeGenerator range = range(JdbcStores.ranges(direct("restricted")), "orders", 3);

    assertThatThrownBy(range::nextId)
        .isInstanceOf(IdUnavailableException.class)
        .hasMessageContainingAll("permission denied for schema public", "CREATE TABLE idgen_range");
  }
}
