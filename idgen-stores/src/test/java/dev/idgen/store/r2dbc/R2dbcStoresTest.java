package dev.idgen.store.r2dbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.idgen.lease.LeaseStore;
import dev.idgen.servers.Database;
import dev.idgen.servers.MariaDb;
import dev.idgen.servers.Postgres;
import dev.idgen.servers.Server;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.store.LeaseStoreContract;
import dev.idgen.store.jdbc.JdbcStores;
import dev.idgen.store.jdbc.internal.SqlOptions;
import dev.idgen.store.r2dbc.internal.R2dbcLeaseStore;
import io.r2dbc.h2.H2ConnectionConfiguration;
import io.r2dbc.h2.H2ConnectionFactory;
import io.r2dbc.pool.ConnectionPool;
import io.r2dbc.pool.ConnectionPoolConfiguration;
import io.r2dbc.spi.Connection;
import io.r2dbc.spi.ConnectionFactories;
import io.r2dbc.spi.ConnectionFactory;
import io.r2dbc.spi.ConnectionFactoryMetadata;
import java.util.Map;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.reactivestreams.Publisher;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class R2dbcStoresTest {
  /** Each database starts without the table, and is checked through JDBC. */
  abstract static class Contract extends LeaseStoreContract {
    ConnectionPool pool;
    DataSource jdbc;

    void use(String r2dbcUrl, String jdbcUrl) {
      pool = pool(r2dbcUrl, settings -> settings);
      jdbc = new DriverManagerDataSource(jdbcUrl);
    }

    ConnectionPool pool(String url, UnaryOperator<ConnectionPoolConfiguration.Builder> settings) {
      ConnectionPool opened =
          new ConnectionPool(
              settings
                  .apply(
                      ConnectionPoolConfiguration.builder(ConnectionFactories.get(url))
                          .initialSize(0)
                          .maxSize(4))
                  .build());
      closing(opened::dispose);
      return opened;
    }

    @Override
    protected LeaseStore connect(String namespace) {
      return R2dbcStores.leases(pool, namespace);
    }

    @Override
    protected String stored(String namespace, String key) {
      return new JdbcTemplate(jdbc)
          .queryForObject(
              "SELECT lease_value FROM idgen_lease WHERE lease_namespace = ? AND lease_key = ?",
              String.class,
              namespace,
              key);
    }

    @Test
    void sharesItsRecordsWithTheJdbcStore() throws Exception {
      R2dbcLeaseStore reactive = new R2dbcLeaseStore(pool, SqlOptions.DEFAULT, "mixed");
      LeaseStore blocking = JdbcStores.leases(jdbc, "mixed");
      assertThat(reactive.holdsLeases()).isFalse();

      assertThat(blocking.compareAndSet("1", null, "a")).isTrue();
      assertThat(reactive.compareAndSet("1", null, "b")).isFalse();
      assertThat(reactive.compareAndSet("1", "a", "b")).isTrue();
      assertThat(blocking.list()).isEqualTo(Map.of("1", "b"));
      assertThat(reactive.holdsLeases()).isTrue();
    }
  }

  @Test
  void aDriverWhoseSqlIdgenDoesNotSpeakIsNamed() {
    ConnectionFactory sqlServer =
        new ConnectionFactory() {
          @Override
          public Publisher<Connection> create() {
            throw new AssertionError("It connects");
          }

          @Override
          public ConnectionFactoryMetadata getMetadata() {
            return () -> "Microsoft SQL Server";
          }
        };

    assertThatThrownBy(new R2dbcLeaseStore(sqlServer, SqlOptions.DEFAULT, "default")::isEmbedded)
        .hasMessageContainingAll("SQL Server through R2DBC", "idgen.lease.store");
  }

  @Nested
  class H2 extends Contract {
    @Override
    protected void startServer() {
      use("r2dbc:h2:mem://sa@/r2dbc?options=DB_CLOSE_DELAY=-1", "jdbc:h2:mem:r2dbc;USER=sa");
    }

    @Test
    void anEmbeddedDatabaseLosesNoCommitUnderItsProcess() throws Exception {
      LeaseStore store = R2dbcStores.leases(pool);
      store.read("1");
      assertThat(store.canForget()).isFalse();
      assertThat(new R2dbcLeaseStore(pool, SqlOptions.DEFAULT, "default").isEmbedded()).isTrue();
    }

    @Test
    void aServerIsNotEmbedded() throws Exception {
      int port = Server.freePort();
      closing(org.h2.tools.Server.createTcpServer("-tcpPort", "" + port).start()::stop);
      ConnectionFactory remote =
          new H2ConnectionFactory(
              H2ConnectionConfiguration.builder()
                  .tcp("127.0.0.1", port, "mem:r2dbc")
                  .username("sa")
                  .build());
      store().read("1"); // Creates the database.
      R2dbcLeaseStore store = new R2dbcLeaseStore(remote, SqlOptions.DEFAULT, "default");

      assertThat(store.isEmbedded()).isFalse();
      assertThat(store.canForget()).isTrue();
    }
  }

  @Nested
  class MariaDbServer extends Contract {
    @Override
    protected void startServer() {
      Database server = closing(new MariaDb());
      use("r2dbc:mariadb://root@127.0.0.1:" + server.port + "/test", server.url());
    }
  }

  @Nested
  class PostgreSql extends Contract {
    private Postgres postgres;

    @Override
    protected void startServer() {
      postgres = closing(Postgres.started());
      use(urlOf("postgres", "postgres"), postgres.url());
    }

    private String urlOf(String user, String database) {
      return "r2dbc:postgresql://" + user + "@127.0.0.1:" + postgres.port + "/" + database;
    }

    private void assertStartupFails(ConnectionFactory connections, String... words) {
      assertThatThrownBy(SnowflakeGenerator.builder().store(R2dbcStores.leases(connections))::build)
          .hasMessageContainingAll(words);
    }

    @Test
    void aServerCanLoseCommitsUnlessItIsDeclaredDurable() {
      assertThat(R2dbcStores.leases(pool).canForget()).isTrue();
      assertThat(R2dbcStores.durableLeases(pool, "default").canForget()).isFalse();
    }

    @Test
    void aHolderWritesBackATableThatWasLostAndKeepsNoConnection() {
      try (SnowflakeGenerator generator =
          SnowflakeGenerator.builder().store(connect("lost")).build()) {
        generator.start();
        postgres.sql("DROP TABLE idgen_lease");
        await()
            .ignoreExceptions()
            .untilAsserted(
                () ->
                    assertThat(stored("lost", "" + generator.status().machineId()))
                        .contains("state=leased"));
      }
      await().until(() -> pool.getMetrics().orElseThrow().acquiredSize() == 0);
    }

    @Test
    void commitsOnAConnectionWhoseAutoCommitIsOff() throws Exception {
      store();
      ConnectionFactory manual =
          pool(
              urlOf("postgres", "postgres"),
              settings -> settings.postAllocate(connection -> connection.beginTransaction()));
      assertThat(R2dbcStores.leases(manual, "manual").compareAndSet("1", null, "a")).isTrue();
      assertThat(stored("manual", "1")).isEqualTo("a");
    }

    @Test
    void aUserWhoMayNotCreateTheTableIsShownItsDdl() {
      postgres.sql("CREATE DATABASE bare");
      postgres.sql("CREATE USER guest");
      assertStartupFails(
          ConnectionFactories.get(urlOf("guest", "bare")),
          "permission denied for schema public",
          "CREATE TABLE idgen_lease");
    }

    @Test
    void aReadOnlyDatabaseIsReportedInItsOwnWords() throws Exception {
      store();
      postgres.sql(
          "CREATE USER reader SUPERUSER; ALTER USER reader SET default_transaction_read_only = on");
      assertStartupFails(
          ConnectionFactories.get(urlOf("reader", "postgres")),
          "in a read-only transaction",
          "ConnectionFactory bean that is writable");
    }
  }
}
