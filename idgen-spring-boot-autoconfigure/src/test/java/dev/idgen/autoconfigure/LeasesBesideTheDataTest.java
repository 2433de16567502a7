package dev.idgen.autoconfigure;

import static dev.idgen.autoconfigure.Contexts.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.store.jdbc.JdbcStores;
import dev.idgen.store.mongodb.MongoStores;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.boot.data.mongodb.autoconfigure.DataMongoReactiveAutoConfiguration;
import org.springframework.boot.mongodb.autoconfigure.MongoAutoConfiguration;
import org.springframework.boot.mongodb.autoconfigure.MongoReactiveAutoConfiguration;
import org.springframework.data.mongodb.core.MongoTemplate;

/**
 * Applications on {@code auto} that write to one database lease from it, whatever else they have.
 */
class LeasesBesideTheDataTest extends FleetServers {
  @Test
  void podsWhoseOnlyDatabaseIsMongoDbGetTwoMachineIdsThroughAnyOfItsClients() {
    Client reactive =
        new Client(
            mongo.setting(),
            MongoReactiveAutoConfiguration.class,
            DataMongoReactiveAutoConfiguration.class);

    assertRunTogether(app(mongo), app(reactive), "mongodb");
    assertRunTogether(app(mongo), app(mongo, reactive), "mongodb");
    assertRunTogether(
        app(new Client(mongo.setting(), MongoAutoConfiguration.class)),
        app(new Client(mongo.setting(), MongoReactiveAutoConfiguration.class)),
        "mongodb");
  }

  @Test
  void theLeasesAreInTheDatabaseOfTheApplicationsOwnTemplate() throws Exception {
    try (MongoClient client = MongoClients.create(mongoServer.url())) {
      assertStarts(
          app(mongo).withBean(MongoTemplate.class, () -> new MongoTemplate(client, "shop")),
          "mongodb");

      assertThat(MongoStores.leases(client.getDatabase("shop"), namespace).read("0")).isNotNull();
      assertThat(MongoStores.leases(client.getDatabase("test"), namespace).list()).isEmpty();
    }
  }

  @Test
  void applicationsWithARedisEachLeaseFromTheirDatabase() {
    assertRunTogether(app(jdbc, redis), app(jdbc, redis(redisServer.address() + "/1")), "jdbc");
    assertThat(redisServer.cli("exists", "idgen:lease:" + namespace)).isEqualTo("0");
  }

  @Test
  void aPlainJobAndApplicationsOnJdbcAndOnR2dbcWithRedisShareOneStore() {
    try (SnowflakeGenerator job =
        SnowflakeGenerator.builder()
            .store(JdbcStores.durableLeases(at(postgres.url()), namespace))
            .build()) {
      assertThat(job.nextId()).isPositive();
      assertRunTogether(app(jdbc), app(r2dbc, redis), "r2dbc");
      assertStarts(app(jdbc), "jdbc");
    }
  }

  @Test
  void ofTwoDatabasesSqlComesFirstUnlessTheOtherHoldsLeases() {
    assertRunTogether(app(mongo), app(jdbc, mongo), "mongodb");
    namespace += "-2";
    assertStarts(app(jdbc, mongo), "jdbc");
  }

  @Test
  void aDatabaseServerComesBeforeAnEmbeddedPrimary() {
    assertRunTogether(
        app(mongo).withBean(DataSource.class, () -> at("jdbc:h2:mem:")), app(mongo), "mongodb");
  }

  @Test
  void aDatabaseThatIsDownIsNeverPassedOver() {
    Client down = jdbc("jdbc:postgresql://" + nowhere + "/postgres");

    assertRefused(app(down, redis), "Bring the database back");
    assertRefused(app(down, mongo), "Bring the database back");
    assertRefused(app(jdbc, mongo("mongodb://" + nowhere + "/test")), "Bring the database back");
  }

  @Test
  void rolesWithASchemaEachShareTheSchemaThatTheyName() {
    String url = newDatabase();
    FleetCheckTest.execute(
        url,
        """
        CREATE USER orders; CREATE SCHEMA AUTHORIZATION orders;
        CREATE USER worker IN ROLE orders; CREATE SCHEMA AUTHORIZATION worker;
        CREATE TABLE public.purchase (id bigint); GRANT ALL ON SCHEMA public TO orders;
        GRANT ALL ON public.purchase TO orders
        """);
    var orders = app(jdbc(url.replace("user=postgres", "user=orders")));
    var worker = app(jdbc(url.replace("user=postgres", "user=worker")));

    assertRefused(orders, "idgen.jdbc.schema");
    assertRunTogether(
        orders.withPropertyValues("idgen.jdbc.schema=public"),
        worker.withPropertyValues("idgen.jdbc.schema=public"),
        "jdbc");
  }
}
