package dev.idgen.store.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.idgen.servers.Postgres;
import dev.idgen.snowflake.Fleet;
import dev.idgen.snowflake.SnowflakeLayout;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class FleetReadIT extends Fixture {
  @AutoClose private static Postgres postgres;

  @BeforeAll
  static void start() {
    postgres = Postgres.started("fsync=off");
  }

  @Test
  void fiveReadsLeaveNoConnectionBesideThePool() throws Exception {
    HikariDataSource pool = pool(postgres.url() + "&ApplicationName=reader", 1);
    pool.getConnection().close();
    for (int i = 0; i < 5; i++) {
      Fleet fleet = Fleet.read(JdbcStores.leases(pool, "fleet" + i), SnowflakeLayout.DEFAULT);
      assertThat(fleet.free()).isEqualTo(1_024);
    }

    String count = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'reader'";
    soon()
        .atMost(Duration.ofSeconds(5)) // A connection that was left open expires after ten.
        .untilAsserted(() -> assertThat(postgres.sql(count)).isEqualTo("1"));
  }
}
