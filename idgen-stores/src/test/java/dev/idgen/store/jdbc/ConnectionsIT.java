package dev.idgen.store.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.idgen.IdUnavailableException;
import dev.idgen.lease.LeaseStore;
import dev.idgen.range.RangeStore;
import dev.idgen.range.internal.RepairableCounters;
import dev.idgen.servers.Postgres;
import dev.idgen.snowflake.Fleet;
import dev.idgen.snowflake.SnowflakeLayout;
import dev.idgen.store.internal.Idleness;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/** How idgen logs in beside a pool, what it sends there, and when it leaves. */
class ConnectionsIT extends Fixture {
  @AutoClose private static Postgres postgres;

  @BeforeAll
  static void start() {
    postgres = Postgres.started("log_statement=all", "log_line_prefix=%a:", "fsync=off");
  }

  private HikariDataSource poolOf(String application) {
    return pool(postgres.url() + "&ApplicationName=" + application, 1);
  }

  private static int connectionsOf(String application) {
    return Integer.parseInt(
        postgres.sql(
            "SELECT count(*) FROM pg_stat_activity WHERE application_name = '%s'"
                .formatted(application)));
  }

  private static List<String> statementsOf(String application) {
    return postgres.log().lines().filter(line -> line.startsWith(application + ":LOG")).toList();
  }

  @Test
  void itLogsInAsThePoolDoesThoughADriverPropertyNamesAnotherUser() throws Exception {
    for (String user : List.of("alice", "bob")) {
      postgres.sql("CREATE USER %1$s; CREATE SCHEMA AUTHORIZATION %1$s".formatted(user));
    }
    HikariDataSource pool = pool(postgres.url().replace("?user=postgres", ""), 1);
    pool.setUsername("alice");
    pool.addDataSourceProperty("user", "bob");
    pool.getConnection().close();

    JdbcStores.durableRanges(pool).reserve("orders", 1, 5);

    assertThat(postgres.sql("SELECT next_value FROM alice.idgen_range")).isEqualTo("6");
    assertThat(postgres.sql("SELECT to_regclass('bob.idgen_range') IS NULL")).isEqualTo("t");
  }

  @Test
  void readingTheFleetLeavesNoConnection() {
    HikariDataSource pool = poolOf("fleet");
    for (int i = 0; i < 5; i++) {
      Fleet.read(JdbcStores.leases(pool), SnowflakeLayout.DEFAULT);
    }

    soon().atMost(Idleness.LIMIT.dividedBy(2)).until(() -> connectionsOf("fleet") == 1);
  }

  @Test
  void aConnectionThatIsNeverGivenUpEndsWithThePool() throws Exception {
    HikariDataSource pool = poolOf("forgotten");
    pool.getConnection().close();
    JdbcStores.leases(pool).read("1");
    assertThat(connectionsOf("forgotten")).isEqualTo(2);

    pool.close();

    soon().atMost(Idleness.LIMIT.dividedBy(2)).until(() -> connectionsOf("forgotten") == 0);
  }

  /** As a shutdown hook does, after the application's context has closed. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCallAfterThePoolHasClosedIsRefusedRatherThanRetried(boolean wrapped) throws Exception {
    HikariDataSource pool = poolOf("closed");
    pool.getConnection().close();
    DataSource dataSource = wrapped ? new DelegatingDataSource(pool) : pool;
    var range = range(JdbcStores.durableRanges(dataSource), "closed", 100);
    range.nextId();
    range.stop();
    pool.close();

    assertThatThrownBy(range::nextId)
        .isInstanceOf(IdUnavailableException.class)
        .hasMessageContaining("The DataSource has been closed");
    assertThat(range.fetchFailures()).isOne();
  }

  @Test
  void aHeartbeatAndARenewalAreOneStatementEach() throws Exception {
    HikariDataSource pool = poolOf("holder");
    pool.setAutoCommit(false);
    LeaseStore store = JdbcStores.leases(pool, "holder");
    store.list();
    store.compareAndSet("1", null, "a");
    int before = statementsOf("holder").size();

    store.read("1");
    store.compareAndSet("1", "a", "b");
    store.read("1");

    assertThat(statementsOf("holder").stream().skip(before))
        .satisfiesExactly(
            read -> assertThat(read).contains("SELECT").doesNotContain("FOR UPDATE"),
            write -> assertThat(write).contains("UPDATE"),
            read -> assertThat(read).contains("SELECT").doesNotContain("FOR UPDATE"));
  }

  @Test
  void anIdleProcessChecksAFewCountersHoweverManyItHoldsAndRepairsAll() throws Exception {
    RangeStore store = JdbcStores.ranges(poolOf("idle"));
    RepairableCounters counters = (RepairableCounters) store;
    for (int i = 0; i < 200; i++) {
      store.reserve("idle_" + i, 1, 5);
    }
    counters.repair();
    int before = statementsOf("idle").size();

    counters.repair();

    assertThat(statementsOf("idle").stream().skip(before))
        .singleElement()
        .asString()
        .contains("WHERE range_name IN", "$32)");
    postgres.sql("UPDATE idgen_range SET next_value = 1 WHERE range_name LIKE 'idle%'");
    counters.repair();
    assertThat(
            postgres.sql("SELECT min(next_value) FROM idgen_range WHERE range_name LIKE 'idle%'"))
        .isEqualTo("6");
  }
}
