package dev.idgen.store.mongodb;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.mongodb.ReadPreference;
import com.mongodb.TransactionOptions;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import dev.idgen.lease.LeaseStore;
import dev.idgen.servers.Mongo;
import dev.idgen.snowflake.SnowflakeGenerator;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A replica set of three, under a client that asks for neither a majority nor the primary. */
class MongoFailoverIT {
  private final List<Mongo> members = new ArrayList<>();
  private final List<MongoClient> clients = new ArrayList<>();
  private MongoClient client;

  @BeforeEach
  void startTheSet() {
    for (int i = 0; i < 3; i++) {
      members.add(new Mongo("--replSet=rs", "--setParameter=enableTestCommands=1"));
    }
    String hosts =
        IntStream.range(0, 3)
            .mapToObj(i -> "{_id: %d, host: '%s'}".formatted(i, address(members.get(i))))
            .collect(joining(","));
    command(
        members.get(0),
        "{replSetInitiate: {_id: 'rs', members: [%s], settings: {electionTimeoutMillis: 3000, heartbeatIntervalMillis: 500}}}"
            .formatted(hosts));
    client =
        connect(
            members.stream().map(MongoFailoverIT::address).collect(joining(","))
                + "/?w=1&readPreference=secondary");
    LeaseStore probe = MongoStores.leases(client.getDatabase("test"), "probe");
    await()
        .atMost(Duration.ofMinutes(2))
        .ignoreExceptions()
        .until(() -> probe.compareAndSet("1", probe.read("1"), "ready"));
  }

  @AfterEach
  void stopTheSet() {
    clients.forEach(MongoClient::close);
    members.forEach(Mongo::close);
  }

  @Test
  void aLeaseOutlivesTheFailoverAndAWriteThatOnlyThePrimaryHadNeverCounted() throws Exception {
    LeaseStore store = MongoStores.durableLeases(client.getDatabase("test"), "default");
    try (SnowflakeGenerator holder = claimOfMachineZero(store).build()) {
      long before = holder.nextId();
      try (ClientSession session = client.startSession()) {
        session.startTransaction(
            TransactionOptions.builder().readPreference(ReadPreference.primary()).build());
        client.getDatabase("test").getCollection("orders").insertOne(session, new Document());
        assertThat(store.compareAndSet("outside", null, "the transaction")).isTrue();
        session.abortTransaction();
      }

      Mongo primary = primary();
      stopReplication("alwaysOn", primary);
      assertThatThrownBy(() -> store.compareAndSet("1", null, "unreplicated"));
      assertThat(store.read("1")).isNull();
      primary.kill();
      stopReplication("off", primary);

      await()
          .atMost(Duration.ofMinutes(1))
          .ignoreExceptions()
          .until(() -> store.compareAndSet("after", store.read("after"), Instant.now() + ""));
      assertThat(store.read("outside")).isEqualTo("the transaction");
      assertThatThrownBy(claimOfMachineZero(store)::build).hasMessageContaining("are taken");
      assertThat(holder.nextId()).isGreaterThan(before);
    }
    assertThat(store.read("0")).contains("state=released");
  }

  private static SnowflakeGenerator.Builder claimOfMachineZero(LeaseStore store) {
    return SnowflakeGenerator.builder().store(store).leaseRange(0, 0);
  }

  private Mongo primary() {
    return members.stream()
        .filter(member -> command(member, "{hello: 1}").getBoolean("isWritablePrimary"))
        .findFirst()
        .orElseThrow();
  }

  /** Turns on or off the fail point that stops the secondaries from fetching writes. */
  private void stopReplication(String mode, Mongo primary) {
    members.stream()
        .filter(member -> !member.equals(primary))
        .forEach(
            member ->
                command(member, "{configureFailPoint: 'stopReplProducer', mode: '" + mode + "'}"));
  }

  private Document command(Mongo member, String json) {
    return connect(address(member) + "/?directConnection=true")
        .getDatabase("admin")
        .runCommand(Document.parse(json));
  }

  private MongoClient connect(String hostsAndOptions) {
    clients.add(MongoClients.create("mongodb://" + hostsAndOptions));
    return clients.get(clients.size() - 1);
  }

  private static String address(Mongo member) {
    return "127.0.0.1:" + member.port;
  }
}
