package dev.idgen.store.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.idgen.lease.LeaseStore;
import dev.idgen.range.RangeStore;
import dev.idgen.servers.PgBouncer;
import dev.idgen.servers.Postgres;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In transaction mode, a schema that a pool sets on its connections does not last. */
class PgBouncerIT extends Fixture {
  private static final String TABLES =
      "SELECT string_agg(schemaname || '.' || tablename, ' ' ORDER BY schemaname, tablename)"
          + " FROM pg_tables WHERE tablename LIKE 'idgen%'";

  @AutoClose private static Postgres postgres;

  @BeforeAll
  static void start() {
    postgres = Postgres.started();
  }

  @BeforeEach
  void emptySchemas() {
    postgres.sql(
        "DROP SCHEMA IF EXISTS app, public CASCADE; CREATE SCHEMA app; CREATE SCHEMA public");
  }

  /** The reset makes a setting end with its transaction every time, rather than now and then. */
  private HikariDataSource poolWithSchema() {
    PgBouncer pooler = closing(new PgBouncer(postgres, "server_reset_query_always = 1"));
    HikariDataSource pool = pool(pooler.url(), 1);
    pool.setSchema("app");
    return pool;
  }

  private LeaseStore leases(HikariDataSource pool) {
    LeaseStore store = JdbcStores.leases(pool);
    closing(store::disconnect);
    return store;
  }

  @ParameterizedTest
  @ValueSource(strings = {"schema", "init SQL"})
  void thereIsOneTableWhicheverServerConnectionRunsATransaction(String setting) throws Exception {
    PgBouncer pooler = closing(new PgBouncer(postgres));
    HikariDataSource pool = pool(pooler.url(), 1);
    pool.setSchema(setting.equals("schema") ? "app" : null);
    pool.setConnectionInitSql(setting.equals("schema") ? null : "SET search_path TO app");
    RangeStore ranges = JdbcStores.ranges(pool);
    LeaseStore leases = leases(pool);
    assertThat(ranges.reserve("orders", 1, 5).first()).isEqualTo(1);
    assertThat(leases.compareAndSet("1", null, "a")).isTrue();

    pooler.sql("RESET search_path");

    assertThat(leases.read("1")).isEqualTo("a");
    assertThat(ranges.reserve("orders", 1, 5).first()).isEqualTo(6);
    assertThat(postgres.sql(TABLES)).isEqualTo("app.idgen_lease app.idgen_range");
  }

  @Test
  void newTablesAreCreatedInThePoolsSchema() throws Exception {
    HikariDataSource pool = poolWithSchema();
    JdbcStores.ranges(pool).reserve("orders", 1, 5);
    leases(pool).compareAndSet("1", null, "a");

    assertThat(postgres.sql(TABLES)).isEqualTo("app.idgen_lease app.idgen_range");
  }

  @Test
  void aFleetWhoseTablesAreInTheDefaultSchemaIsAskedToNameItAndStaysThere() throws Exception {
    HikariDataSource direct = pool(postgres.url(), 1);
    JdbcStores.ranges(direct).reserve("orders", 1, 500);
    leases(direct).compareAndSet("1", null, "a");
    HikariDataSource pooled = poolWithSchema();
    assertThatThrownBy(() -> leases(pooled).read("1"))
        .hasMessageContainingAll("app.idgen_lease", "public.idgen_lease", "idgen.jdbc.schema");

    JdbcStores.Builder stores = JdbcStores.builder(pooled).schema("public");

    assertThat(stores.leases("default").read("1")).isEqualTo("a");
    assertThat(stores.ranges().reserve("orders", 1, 5).first()).isEqualTo(501);
    assertThat(postgres.sql(TABLES)).isEqualTo("public.idgen_lease public.idgen_range");
  }

  @Test
  void aRangeInTheDefaultSchemaContinuesInThePoolsSchema() throws Exception {
    JdbcStores.ranges(pool(postgres.url(), 1)).reserve("orders", 1, 500);

    assertThat(JdbcStores.ranges(poolWithSchema()).reserve("orders", 1, 5).first()).isEqualTo(501);
    assertThat(postgres.sql("SELECT next_value FROM app.idgen_range")).isEqualTo("506");
    assertThat(postgres.sql("SELECT next_value FROM public.idgen_range")).isEqualTo("501");
  }

  @Test
  void aRangeInTheDefaultSchemaContinuesThoughTheSettingHappensToLast() throws Exception {
    JdbcStores.ranges(pool(postgres.url(), 1)).reserve("orders", 1, 500);
    HikariDataSource pool = pool(closing(new PgBouncer(postgres)).url(), 1);
    pool.setSchema("app");

    assertThat(JdbcStores.ranges(pool).reserve("orders", 1, 5).first()).isEqualTo(501);
  }

  @Test
  void theRangesOfAnotherRoleAreLeftAlone() throws Exception {
    JdbcStores.ranges(pool(postgres.url(), 1)).reserve("orders", 1, 500);
    postgres.sql("CREATE USER other; GRANT ALL ON SCHEMA app, public TO other");
    HikariDataSource direct = pool(postgres.url().replace("user=postgres", "user=other"), 1);
    direct.setSchema("app");

    assertThat(JdbcStores.ranges(direct).reserve("orders", 1, 5).first()).isEqualTo(1);
    assertThat(postgres.sql("SELECT next_value FROM public.idgen_range")).isEqualTo("501");
  }

  @Test
  void aRangeThatIsInBothSchemasContinuesAboveBoth() throws Exception {
    RangeStore inPublic = JdbcStores.ranges(pool(postgres.url(), 1));
    RangeStore inApp = JdbcStores.ranges(pool(postgres.url() + "&currentSchema=app", 1));
    inPublic.reserve("orders", 1, 500);
    inApp.reserve("orders", 1, 100);
    RangeStore pooled = JdbcStores.ranges(poolWithSchema());

    assertThat(pooled.reserve("orders", 1, 5).first()).isEqualTo(501);
    assertThat(inApp.reserve("orders", 1, 5).first()).isEqualTo(506);
    assertThat(pooled.reserve("orders", 1, 5).first()).isEqualTo(511);
  }
}
