package dev.idgen.store.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.IdConfigurationException;
import dev.idgen.servers.Postgres;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.store.r2dbc.R2dbcStores;
import io.r2dbc.spi.ConnectionFactories;
import io.r2dbc.spi.ConnectionFactory;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two roles of PostgreSQL, each with a schema of its own, which its search path begins with. */
class SchemasIT extends Fixture {
  private static final String TABLES =
      "SELECT coalesce(string_agg(schemaname || '.' || tablename, ' ' ORDER BY schemaname,"
          + " tablename), '') FROM pg_tables WHERE tablename LIKE 'idgen%'";

  @AutoClose private static Postgres postgres;

  @BeforeAll
  static void start() {
    postgres = Postgres.started();
    postgres.sql("CREATE USER web; CREATE USER batch");
  }

  @BeforeEach
  void emptySchemas() {
    postgres.sql(
        """
        DROP SCHEMA IF EXISTS web, batch, front, sales, public CASCADE;
        CREATE SCHEMA AUTHORIZATION web; CREATE SCHEMA AUTHORIZATION batch; CREATE SCHEMA public;
        GRANT ALL ON SCHEMA public TO web, batch; CREATE TABLE public.orders (id bigint)
        """);
  }

  private DataSource as(String role) {
    return pool(postgres.url().replace("user=postgres", "user=" + role), 1);
  }

  private static ConnectionFactory reactiveAs(String role) {
    return ConnectionFactories.get(
        "r2dbc:postgresql://" + role + "@127.0.0.1:" + postgres.port + "/postgres");
  }

  private static long firstOfABlock(JdbcStores.Builder stores) throws Exception {
    return stores.durable(true).ranges().reserve("orders", 1, 5).first();
  }

  @Test
  void writersOfOneTableAreRefusedBeforeAnyTableIsMade() {
    postgres.sql("GRANT INSERT ON orders TO web, batch");

    assertThatThrownBy(range(JdbcStores.ranges(as("web")), "orders", 5)::nextId)
        .hasMessageContainingAll("public.orders", "idgen.jdbc.schema");
    assertThatThrownBy(SnowflakeGenerator.builder().store(JdbcStores.leases(as("batch")))::build)
        .hasMessageContainingAll("public.orders", "idgen.jdbc.schema")
        .hasMessageNotContaining("CREATE TABLE");
    assertThatThrownBy(
            SnowflakeGenerator.builder().store(R2dbcStores.leases(reactiveAs("web")))::build)
        .hasMessageContainingAll("public.orders", "idgen.jdbc.schema");
    assertThat(postgres.sql(TABLES)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"public", "sales"})
  void aSchemaThatTheUrlSelectsIsRefusedLikeARolesOwn(String shared) {
    postgres.sql(
        """
        CREATE SCHEMA front AUTHORIZATION web; CREATE SCHEMA sales; GRANT USAGE ON SCHEMA sales TO web;
        CREATE TABLE %1$s.carts (id bigint); GRANT INSERT ON %1$s.carts TO web
        """
            .formatted(shared));
    String url = postgres.url().replace("user=postgres", "user=web&currentSchema=front");

    assertThatThrownBy(() -> firstOfABlock(JdbcStores.builder(pool(url, 1))))
        .hasMessageContaining(shared + ".carts");
    assertThat(postgres.sql(TABLES)).isEmpty();
  }

  @Test
  void servicesThatShareARoleButNoSchemaNeedNoSetting() throws Exception {
    postgres.sql(
        """
        CREATE SCHEMA front AUTHORIZATION web; CREATE SCHEMA sales AUTHORIZATION web;
        SET ROLE web; CREATE TABLE sales.carts (id bigint)
        """);
    String url = postgres.url().replace("user=postgres", "user=web&currentSchema=front");

    assertThat(firstOfABlock(JdbcStores.builder(pool(url, 1)))).isEqualTo(1);
  }

  @Test
  void writersThatNameOneSchemaShareItsTables() throws Exception {
    postgres.sql("GRANT INSERT ON orders TO web, batch");
    JdbcStores.Builder web = JdbcStores.builder(as("web")).schema("public");
    JdbcStores.Builder batch = JdbcStores.builder(as("batch")).schema(" \"public\" ");
    assertThat(firstOfABlock(web)).isEqualTo(1);
    web.leases("default").compareAndSet("1", null, "a");

    assertThatThrownBy(() -> firstOfABlock(batch)).hasMessageContaining("Grant SELECT");
    postgres.sql("GRANT SELECT, INSERT, UPDATE ON idgen_lease, idgen_range TO batch");

    assertThat(firstOfABlock(batch)).isEqualTo(6);
    assertThat(
            R2dbcStores.builder(reactiveAs("batch")).schema("public").leases("default").read("1"))
        .isEqualTo("a");
    assertThat(postgres.sql(TABLES)).isEqualTo("public.idgen_lease public.idgen_range");
  }

  @Test
  void servicesThatKeepToTheirOwnSchemasNeedNoSetting() throws Exception {
    postgres.sql("GRANT SELECT ON orders TO web; SET ROLE web; CREATE TABLE web.carts (id bigint)");

    assertThat(firstOfABlock(JdbcStores.builder(as("web")))).isEqualTo(1);
    assertThat(firstOfABlock(JdbcStores.builder(as("batch")))).isEqualTo(1);
    assertThat(postgres.sql(TABLES)).isEqualTo("batch.idgen_range web.idgen_range");
  }

  @Test
  void aFleetThatHasItsTablesKeepsThemAndCarriesItsRangesToANamedSchema() throws Exception {
    firstOfABlock(JdbcStores.builder(as("web")));
    postgres.sql("GRANT INSERT ON orders TO web");

    assertThat(firstOfABlock(JdbcStores.builder(as("web")))).isEqualTo(6);
    assertThat(JdbcStores.leases(as("web")).compareAndSet("1", null, "a")).isTrue();
    assertThat(firstOfABlock(JdbcStores.builder(as("web")).schema("public"))).isEqualTo(11);
  }

  @Test
  void aSchemaThatDoesNotExistIsNamed() {
    assertThatThrownBy(() -> firstOfABlock(JdbcStores.builder(as("web")).schema("pubilc")))
        .hasMessageContaining("schema \"pubilc\" does not exist");
  }

  @ParameterizedTest
  @ValueSource(strings = {"order-service", "a.b", "a; DROP TABLE orders", "\"a\"\"", "a, public"})
  void aSchemaThatIsNotOneIdentifierIsRefused(String schema) {
    assertThatThrownBy(() -> JdbcStores.builder(as("web")).schema(schema))
        .isInstanceOf(IdConfigurationException.class)
        .hasMessageContainingAll("idgen.jdbc.schema", "one SQL identifier");
  }
}
