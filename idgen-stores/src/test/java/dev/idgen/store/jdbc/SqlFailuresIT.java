package dev.idgen.store.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.idgen.IdUnavailableException;
import dev.idgen.range.RangeStore;
import dev.idgen.range.RangeStore.Block;
import dev.idgen.servers.MySql;
import dev.idgen.servers.Postgres;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.store.jdbc.internal.JdbcLeaseStore;
import java.sql.DriverManager;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** A failure is taken for what it is, and reported in the server's words with a remedy. */
class SqlFailuresIT extends Fixture {
  @AutoClose private static MySql mySql;
  @AutoClose private static Postgres primary;
  @AutoClose private static Postgres replica;

  @BeforeAll
  static void start() throws Exception {
    mySql = new MySql("--auto-increment-increment=2");
    primary = Postgres.started();
    primary.sql("CREATE SCHEMA empty");
    DataSource writable = new DriverManagerDataSource(primary.url());
    SnowflakeGenerator.builder().store(JdbcStores.leases(writable)).build().close();
    JdbcStores.ranges(writable).reserve("orders", 1, 5);
    replica = primary.startReplica();
  }

  private static String urlOfNewUser(String user, String options) {
    mySql.sql("CREATE USER " + user + " " + options);
    mySql.sql("GRANT ALL ON test.* TO " + user);
    return "jdbc:mysql://127.0.0.1:" + mySql.port + "/test?user=" + user;
  }

  /** Returns the URL of a user whose one connection is in use. */
  private String atItsConnectionLimit(String user) throws Exception {
    String url = urlOfNewUser(user, "WITH MAX_USER_CONNECTIONS 1");
    closing(DriverManager.getConnection(url));
    return url;
  }

  @Test
  void aConnectionLimitIsAnOutageAndNotAMissingTable() throws Exception {
    JdbcLeaseStore store = new JdbcLeaseStore(pool(atItsConnectionLimit("full"), 1), "default");

    assertThatThrownBy(store::holdsLeases)
        .isInstanceOf(IdUnavailableException.class)
        .hasMessageContaining("max_user_connections");
    assertThatThrownBy(SnowflakeGenerator.builder().store(store)::build)
        .hasMessageContaining("max_user_connections")
        .hasMessageNotContaining("CREATE TABLE");
  }

  @Test
  void aStatementsOwnResourceLimitIsAnOutageToo() throws Exception {
    HikariDataSource pool = pool(urlOfNewUser("busy", "WITH MAX_UPDATES_PER_HOUR 3"), 1);
    RangeStore ranges = JdbcStores.ranges(pool);

    assertThatThrownBy(
            () -> {
              for (int i = 0; i < 5; i++) {
                ranges.reserve("orders", 1, 5);
              }
            })
        .hasMessageContaining("max_updates")
        .hasMessageNotContaining("CREATE TABLE");
  }

  @Test
  void aUserWhoMayNotSeeTheTableHoldsNoLeasesAndIsShownTheGrants() {
    mySql.sql("CREATE TABLE own (id INT)");
    mySql.sql("CREATE USER narrow");
    mySql.sql("GRANT SELECT ON test.own TO narrow");
    DataSource pool = pool("jdbc:mysql://127.0.0.1:" + mySql.port + "/test?user=narrow", 1);

    assertThat(new JdbcLeaseStore(pool, "default").holdsLeases()).isFalse();
    assertThatThrownBy(SnowflakeGenerator.builder().store(JdbcStores.leases(pool))::build)
        .hasMessageContainingAll("command denied", "SELECT, INSERT and UPDATE", "CREATE TABLE");
  }

  @Test
  void aTicketServerAtItsConnectionLimitFailsOver() throws Exception {
    RangeStore tickets =
        JdbcStores.ticketServers(
            List.of(
                new DriverManagerDataSource(atItsConnectionLimit("tickets")),
                new DriverManagerDataSource(mySql.url())));

    assertThat(tickets.reserve("photos", 1, 3)).isEqualTo(new Block(1, 3, 2));
  }

  @ParameterizedTest
  @ValueSource(strings = {"public", "empty"})
  void aReadOnlyDatabaseIsReportedAsSuchWithOrWithoutTheTables(String schema) {
    DataSource pool = pool(replica.url() + "&currentSchema=" + schema, 1);

    assertThatThrownBy(SnowflakeGenerator.builder().store(JdbcStores.leases(pool))::build)
        .hasMessageContainingAll("in a read-only transaction", "primary", "client-bean")
        .hasMessageNotContaining("fewer processes");
    assertThatThrownBy(range(JdbcStores.ranges(pool), "orders", 5)::nextId)
        .hasMessageContainingAll("in a read-only transaction", "primary", "range.data-source");
  }
}
