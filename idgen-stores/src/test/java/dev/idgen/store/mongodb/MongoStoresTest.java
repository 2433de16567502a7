package dev.idgen.store.mongodb;

import static com.mongodb.client.model.Filters.eq;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.mongodb.event.CommandListener;
import com.mongodb.event.CommandStartedEvent;
import dev.idgen.lease.LeaseStore;
import dev.idgen.servers.Mongo;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.store.LeaseStoreContract;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.bson.BsonDocument;
import org.bson.Document;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Both drivers, on a client whose own settings would be unsafe for leases. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class MongoStoresTest {
  @AutoClose private final Mongo mongo = new Mongo("--auth");
  @AutoClose private final MongoClient admin = createUsers();

  private MongoClient createUsers() {
    try (MongoClient first = MongoClients.create(mongo.url())) {
      createUser(first, "root", "root");
    }
    MongoClient root = MongoClients.create(urlFor("root"));
    createUser(root, "shop", "readWriteAnyDatabase");
    createUser(root, "reader", "readAnyDatabase");
    return root;
  }

  private static void createUser(MongoClient client, String name, String role) {
    client
        .getDatabase("admin")
        .runCommand(
            new Document("createUser", name).append("pwd", "pw").append("roles", List.of(role)));
  }

  private String urlFor(String user) {
    return "mongodb://" + user + ":pw@127.0.0.1:" + mongo.port + "/";
  }

  @Test
  void aUserWhoMayNotWriteIsToldWhatToGrant() {
    try (MongoClient reader = MongoClients.create(urlFor("reader"))) {
      assertThatThrownBy(
              SnowflakeGenerator.builder().store(MongoStores.leases(reader.getDatabase("test")))
                  ::build)
          .hasMessageContainingAll("idgen_lease", "find, insert and update");
    }
  }

  @Test
  void onlyADatabaseThatIsDeclaredDurableIsTrustedToKeepARecord() {
    MongoDatabase database = admin.getDatabase("test");
    assertThat(MongoStores.leases(database).canForget()).isTrue();
    assertThat(MongoStores.durableLeases(database, "default").canForget()).isFalse();
  }

  abstract class Contract extends LeaseStoreContract {
    private final List<BsonDocument> commands = new CopyOnWriteArrayList<>();

    MongoClientSettings careless() {
      return MongoClientSettings.builder()
          .applyConnectionString(
              new ConnectionString(urlFor("shop") + "?w=0&readPreference=secondaryPreferred"))
          .addCommandListener(
              new CommandListener() {
                @Override
                public void commandStarted(CommandStartedEvent event) {
                  commands.add(event.getCommand().clone());
                }
              })
          .build();
    }

    @Override
    protected String stored(String namespace, String key) {
      return admin
          .getDatabase("test")
          .getCollection("idgen_lease")
          .find(eq("_id", namespace + "/" + key))
          .first()
          .getString("value");
    }

    @Test
    void writesAndReadsWithAMajorityWhateverTheClientSays() throws Exception {
      LeaseStore store = store();
      commands.clear();

      store.compareAndSet("1", null, "a");
      store.compareAndSet("1", "a", "b");
      store.read("1");

      BsonDocument journalled = BsonDocument.parse("{w: 'majority', j: true}");
      assertThat(commands)
          .extracting(command -> command.get("writeConcern", command.get("readConcern")))
          .containsExactly(journalled, journalled, BsonDocument.parse("{level: 'majority'}"));
    }
  }

  @Nested
  class Blocking extends Contract {
    private MongoDatabase database;

    @Override
    protected void startServer() {
      database = closing(MongoClients.create(careless())).getDatabase("test");
    }

    @Override
    protected LeaseStore connect(String namespace) {
      return MongoStores.leases(database, namespace);
    }
  }

  @Nested
  class Reactive extends Contract {
    private com.mongodb.reactivestreams.client.MongoDatabase database;

    @Override
    protected void startServer() {
      database =
          closing(com.mongodb.reactivestreams.client.MongoClients.create(careless()))
              .getDatabase("test");
    }

    @Override
    protected LeaseStore connect(String namespace) {
      return MongoStores.Reactive.leases(database, namespace);
    }
  }
}
