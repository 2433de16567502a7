package dev.idgen.autoconfigure;

import static dev.idgen.autoconfigure.Contexts.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoDatabase;
import dev.idgen.lease.LeaseStore;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.store.jdbc.JdbcStores;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.jdbc.init.DataSourceScriptDatabaseInitializer;
import org.springframework.boot.sql.init.DatabaseInitializationSettings;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.data.mongodb.core.MongoTemplate;
import org.springframework.data.mongodb.core.SimpleMongoClientDatabaseFactory;
import org.springframework.jdbc.core.JdbcTemplate;

/** Writers of one database that would lease from two stores. */
@ExtendWith(OutputCaptureExtension.class)
class FleetCheckTest extends FleetServers {
  private static final String UNRECORDED = "Could not record";

  static void execute(String url, String sql) {
    new JdbcTemplate(at(url)).execute(sql);
  }

  private String rowsOf(String table) {
    return postgres.sql(
        "SELECT lease_value FROM " + table + " WHERE lease_namespace = '" + namespace + "'");
  }

  @Test
  void aWorkerOnAutoIsRefusedAfterAnApplicationThatNamesRedis(CapturedOutput log) {
    assertStarts(naming("redis", r2dbc, mongo, redis), "redis");

    for (Client database : new Client[] {jdbc, r2dbc, mongo}) {
      assertRefused(app(database), "from redis", "idgen.lease.store=redis");
    }
    assertStarts(naming("redis", jdbc, redis), "redis");
    assertThat(rowsOf("idgen_fleet")).matches("v=1 store=redis id=[0-9a-f-]{36}");
    assertThat(log).doesNotContain(UNRECORDED);
    assertStarts(app(jdbc).withPropertyValues("idgen.lease.namespace=x" + namespace), "jdbc");
    assertThat(rowsOf("idgen_lease")).as("rows that would draw auto to the database").isEmpty();
  }

  @Test
  void anApplicationThatNamesRedisIsRefusedAfterAWorkerOnAutoWhichCanStillRestart() {
    whileRunning(
        app(jdbc).withPropertyValues("spring.application.name=worker"),
        () -> {
          assertRefused(naming("redis", jdbc, redis), "from redis", "'worker@", "'dataSource'");
          assertStarts(app(jdbc), "jdbc");
        });
    namespace += "-2";
    whileRunning(app(mongo), () -> assertRefused(naming("redis", mongo, redis), "'mongoTemplate'"));
  }

  @Test
  void aWorkerWithOnlyTheSecondDatabaseOfAnApplicationIsRefused() {
    assertStarts(app(jdbc, mongo), "jdbc");
    assertRefused(app(mongo), "from another database", "idgen.lease.client-bean");

    namespace += "-2";
    String accounts = newDatabase();
    assertStarts(
        app()
            .withBean("accounts", DataSource.class, () -> at(accounts))
            .withBean("shared", DataSource.class, () -> at(postgres.url())),
        "jdbc");
    assertRefused(app(jdbc), "from another database");
  }

  @Test
  void ofTwoWithADatabaseEachAndOneInCommonTheSecondIsRefused() {
    Client orders = jdbc(newDatabase());
    Client billing = jdbc(newDatabase());
    assertRunTogether(app(orders, mongo), app(orders, mongo), "jdbc");
    assertRefused(app(billing, mongo), "'mongoTemplate'", "from another database");
    assertStarts(app(orders, mongo), "jdbc");

    assertStarts(naming("redis", mongo, redis), "redis");
    assertRefused(app(orders, mongo), "from redis");
    assertStarts(naming("jdbc", billing, mongo), "jdbc");
    assertStarts(app(billing, mongo), "jdbc");
  }

  @Test
  void anApplicationOnRedisDoesNotFollowAWorkerIntoItsNewDatabase() {
    String orders = "spring.application.name=our orders";
    assertStarts(app(mongo).withPropertyValues("spring.application.name=worker"), "mongodb");

    whileRunning(
        app(redis).withPropertyValues(orders),
        () -> {
          assertRefused(app(mongo, redis).withPropertyValues(orders), "has records in redis");
          assertStarts(app(mongo, redis), "mongodb");
        });
  }

  @Test
  void aTemplateThatRoutesByTenantNeedsANamedStore() throws Exception {
    var routing =
        new SimpleMongoClientDatabaseFactory(mongoServer.url()) {
          @Override
          public MongoDatabase getMongoDatabase() {
            throw new IllegalStateException("No tenant");
          }
        };
    var tenants = app(redis).withBean(MongoTemplate.class, () -> new MongoTemplate(routing));

    assertRefused(tenants, "No tenant", "idgen.lease.client-bean");
    assertStarts(tenants.withPropertyValues("idgen.lease.store=redis"), "redis");
    routing.destroy();
  }

  @Test
  void aDatabasesFirstLeaseOnAutoNeedsTheTableOfNotes() {
    String url = newDatabase();
    assertStarts(naming("jdbc", jdbc(url)), "jdbc");
    execute(url, "CREATE USER clerk; GRANT ALL ON idgen_lease TO clerk; DROP TABLE idgen_fleet");
    Client clerk = jdbc(url.replace("user=postgres", "user=clerk"));
    assertStarts(app(clerk), "jdbc");

    namespace += "-2";
    assertRefused(app(clerk), "CREATE TABLE idgen_fleet");
  }

  @Test
  void aSecondWayToTheSameDatabaseIsNotAnotherDatabase(CapturedOutput log) {
    ApplicationContextRunner twoPools =
        app(r2dbc)
            .withBean("a", DataSource.class, () -> at(postgres.url()))
            .withBean("b", DataSource.class, () -> at(postgres.url()));

    assertRunTogether(twoPools, twoPools, "jdbc");
    assertStarts(app(jdbc), "jdbc");
    assertThat(log).doesNotContain(UNRECORDED);
  }

  @Test
  void anApplicationsOwnStoreCountsByWhereItLeads() {
    String elsewhere = newDatabase();
    assertRunTogether(app(jdbc), withOwnStoreAt(postgres.url()), "jdbc");
    assertStarts(app(jdbc), "jdbc");

    whileRunning(app(jdbc), () -> assertRefused(withOwnStoreAt(elsewhere), "another database"));
  }

  private ApplicationContextRunner withOwnStoreAt(String url) {
    return app(jdbc).withBean(LeaseStore.class, () -> JdbcStores.durableLeases(at(url), namespace));
  }

  @Test
  void aFleetChangesItsStoreThroughTwoRangesAndCanComeBack() {
    var old = naming("jdbc", jdbc, redis).withPropertyValues("idgen.lease.range=0-511");
    var next = naming("redis", jdbc, redis);

    whileRunning(
        old,
        () -> {
          assertStarts(next.withPropertyValues("idgen.lease.range=512-1023"), "redis");
          assertStarts(old, "jdbc");
          assertRefused(next, "idgen.lease.range");
        });
    assertStarts(next, "redis");
    assertRefused(app(jdbc), "idgen.lease.store=jdbc");
    assertStarts(old, "jdbc");
    assertStarts(app(jdbc), "jdbc");
  }

  @Test
  void onlyALeaseOfTheSameDatacenterOrPinnedIdIsInTheWay() {
    var elsewhere =
        naming("redis", jdbc, redis).withPropertyValues("idgen.machine-id.datacenter=1");
    whileRunning(
        app(jdbc).withPropertyValues("idgen.machine-id.datacenter=1"),
        () -> {
          assertRefused(elsewhere, "has leased 32");
          assertRefused(elsewhere.withPropertyValues("idgen.machine-id.value=0"), "has leased 32");
          assertStarts(elsewhere.withPropertyValues("idgen.machine-id.value=1"), "redis");
          assertStarts(elsewhere.withPropertyValues("idgen.machine-id.datacenter=0"), "redis");
        });
  }

  @Test
  void aFleetOnRedisThatGainsADatabaseIsToldToNameAStore() {
    assertStarts(app(redis), "redis");

    for (Client database : new Client[] {jdbc, r2dbc, mongo}) {
      assertRefused(app(database, redis), "has records in redis", "idgen.lease.store=redis");
      assertRefused(app(database, redis(nowhere)), "cannot be read", "idgen.lease.store=redis");
    }
    assertStarts(naming("mongodb", mongo, redis), "mongodb");
    assertStarts(app(mongo, redis(nowhere)), "mongodb");
  }

  /** A trigger plays the rival, which acts between the application's first look and its write. */
  @Test
  void ofTwoThatStartTogetherOneIsRefused() {
    String url = newDatabase();
    assertStarts(app(jdbc(url)), "jdbc");
    String rival =
        """
        CREATE FUNCTION rival() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN %s; RETURN NULL; END $$;
        CREATE TRIGGER rival AFTER UPDATE ON %s FOR EACH ROW EXECUTE FUNCTION rival()
        """;

    execute(
        url,
        rival.formatted(
            "UPDATE idgen_fleet SET lease_value = 'v=1 store=redis id='", "idgen_lease"));
    assertRefused(app(jdbc(url)), "from redis");

    execute(url, "DROP FUNCTION rival CASCADE");
    assertStarts(naming("jdbc", jdbc(url)), "jdbc");
    execute(
        url,
        rival.formatted(
            "UPDATE idgen_lease SET lease_value = 'v=1 state=leased token=1 since=1"
                + " until=99999999999999 holder=rival' WHERE lease_key = '0'",
            "idgen_fleet"));
    assertRefused(naming("redis", jdbc(url), redis), "'rival'");
    assertStarts(app(jdbc(url)), "jdbc");
  }

  @Test
  void aFailedStartAndAFileLeaveNoNote() {
    assertRefused(naming("redis", jdbc, redis(nowhere)), "redis lease store failed");
    assertStarts(naming("file", jdbc), "file");

    assertStarts(app(jdbc), "jdbc");
  }

  @Test
  void aNoteOfALaterVersionIsLeftAloneAndObeyed() {
    assertStarts(app(jdbc), "jdbc");
    postgres.sql(
        "UPDATE idgen_fleet SET lease_value = 'v=2' WHERE lease_namespace = '" + namespace + "'");

    assertStarts(naming("jdbc", jdbc), "jdbc");
    assertRefused(app(jdbc), "an unknown store");
  }

  @Test
  void aDatabaseThatTheApplicationCannotWriteToDoesNotStopANamedStore(CapturedOutput log) {
    String url = newDatabase();
    postgres.sql("CREATE USER reader IN ROLE pg_read_all_data");
    var reporting = naming("redis", jdbc(url.replace("user=postgres", "user=reader")), redis);

    assertStarts(reporting, "redis");
    assertThat(log).contains(UNRECORDED, "permission denied");
    whileRunning(app(jdbc(url)), () -> assertStarts(reporting, "redis"));
    assertStarts(naming("redis", jdbc("jdbc:postgresql://" + nowhere + "/db"), redis), "redis");
  }

  @Test
  void autoDoesNotLeaseBesideANoteThatItMayNotRead() {
    String url = newDatabase();
    execute(url, "CREATE USER billing; GRANT ALL ON SCHEMA public TO billing");
    Client billing = jdbc(url.replace("user=postgres", "user=billing"));
    assertStarts(naming("redis", jdbc(url), redis), "redis");

    assertRefused(app(billing), "idgen_fleet", "Grant");
    assertStarts(naming("redis", billing, redis), "redis");
  }

  /** Like Flyway, it rejects a schema that is not empty. */
  static class Migration extends DataSourceScriptDatabaseInitializer {
    Migration(DataSource database, SnowflakeGenerator needed) {
      super(database, new DatabaseInitializationSettings());
      String tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'";
      assertThat(new JdbcTemplate(database).queryForList(tables)).isEmpty();
    }
  }

  @Test
  void theNoteOfANamedStoreWaitsForAMigrationThatNeedsTheGenerator() {
    Client database = jdbc(newDatabase());
    assertStarts(naming("redis", database, redis).withBean(Migration.class), "redis");

    assertRefused(app(database), "from redis");
  }
}
