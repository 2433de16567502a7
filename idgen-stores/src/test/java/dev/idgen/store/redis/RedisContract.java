package dev.idgen.store.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.idgen.lease.LeaseStore;
import dev.idgen.servers.Redis;
import dev.idgen.store.LeaseStoreContract;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What every Redis adapter must do, in addition to what every store must. */
public abstract class RedisContract extends LeaseStoreContract {
  protected Redis redis;
  private List<String> cliOptions = List.of("-c");

  /** Starts a server with the password "secret", whose records are expected in database 3. */
  protected void startWithPasswordAndDatabase() {
    redis = closing(Redis.started("requirepass secret"));
    cliOptions = List.of("--no-auth-warning", "-a", "secret", "-n", "3");
  }

  /** Starts a Cluster, and returns its nodes. */
  protected List<Redis> startCluster() {
    List<Redis> nodes = Redis.cluster().stream().map(this::closing).toList();
    redis = nodes.get(0);
    return nodes;
  }

  @Override
  protected String stored(String namespace, String key) {
    return redis.cli(
        Stream.concat(cliOptions.stream(), Stream.of("hget", "idgen:lease:" + namespace, key))
            .toArray(String[]::new));
  }

  @Test
  void theFirstCommandOfANewClientIsServed() throws Exception {
    LeaseStore store = store();
    for (int i = 0; i < 5; i++) {
      store.disconnect();
      assertThat(store.read("1")).isNull();
    }
  }

  /** Kills the master that has the records, and lets its replica take over. */
  public static void assertFollowsAClusterFailover(Function<List<Redis>, LeaseStore> connect)
      throws Exception {
    List<Redis> nodes = new ArrayList<>(Redis.cluster());
    LeaseStore store = connect.apply(nodes);
    try {
      await()
          .atMost(Duration.ofSeconds(30))
          .ignoreExceptions()
          .until(() -> store.compareAndSet("1", null, "a") || store.read("1") != null);
      Redis master =
          nodes.stream().filter(node -> node.cli("dbsize").equals("1")).findFirst().orElseThrow();
      Redis replica = Redis.replicaInCluster(master);
      nodes.add(replica);
      await().until(() -> replica.cli("dbsize").equals("1"));
      // A node that does not know the replica never learns of its takeover.
      for (Redis node : nodes) {
        await()
            .atMost(Duration.ofSeconds(30))
            .until(() -> node.cli("cluster", "nodes").contains("slave"));
      }
      master.kill();
      assertThatThrownBy(() -> store.read("1")).isInstanceOf(RuntimeException.class);
      assertThat(replica.cli("cluster", "failover", "takeover")).isEqualTo("OK");

      await()
          .atMost(Duration.ofSeconds(30))
          .ignoreExceptions()
          .until(() -> "a".equals(store.read("1")));
      assertThat(store.compareAndSet("1", "a", "b")).isTrue();
    } finally {
      store.disconnect();
      nodes.forEach(Redis::close);
    }
  }
}
