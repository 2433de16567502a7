package dev.idgen.store.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.idgen.lease.LeaseStore;
import dev.idgen.servers.Redis;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.cluster.RedisClusterClient;
import java.net.URI;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.util.Pool;

class RedisStoresTest {
  private static UnifiedJedis jedis(String uri) {
    return redis.clients.jedis.RedisClient.create(URI.create(uri));
  }

  @SuppressWarnings("deprecation") // Most programs that use Jedis have one.
  private static Pool<redis.clients.jedis.Jedis> jedisPool(String uri) {
    return new redis.clients.jedis.JedisPool(URI.create(uri));
  }

  abstract static class Contract extends RedisContract {
    Function<String, LeaseStore> stores;

    @Override
    protected LeaseStore connect(String namespace) {
      return stores.apply(namespace);
    }

    void useLettuce(String uri) {
      RedisClient client = closing(RedisClient.create(uri));
      stores = namespace -> RedisStores.Lettuce.leases(client, namespace);
    }

    String uriWithPasswordAndDatabase() {
      startWithPasswordAndDatabase();
      return "redis://:secret@" + redis.address() + "/3";
    }
  }

  @Nested
  class Lettuce extends Contract {
    @Override
    protected void startServer() {
      useLettuce(uriWithPasswordAndDatabase());
    }

    /** A lease cancels the copy of a request that was slow because it had to connect. */
    @Test
    void aCancelledRequestKeepsTheConnection() throws Exception {
      try (Redis own = Redis.started();
          RedisClient client = RedisClient.create("redis://" + own.address() + "?clientName=it")) {
        LeaseStore store = RedisStores.Lettuce.leases(client);
        store.read("0");
        String connection = connectionNamedIt(own);

        own.signal("STOP");
        FutureTask<String> request = new FutureTask<>(() -> store.read("0"));
        Thread caller = new Thread(request);
        caller.start();
        await().until(() -> caller.getState() == Thread.State.TIMED_WAITING);
        request.cancel(true);
        caller.join();
        own.signal("CONT");

        assertThat(store.compareAndSet("0", null, "mine")).isTrue();
        assertThat(connectionNamedIt(own)).isEqualTo(connection);
      }
    }

    private static String connectionNamedIt(Redis server) {
      return server
          .cli("client", "list")
          .lines()
          .filter(line -> line.contains(" name=it "))
          .map(line -> line.substring(0, line.indexOf(' ')))
          .findFirst()
          .orElseThrow();
    }
  }

  @Nested
  class LettuceWithSentinel extends Contract {
    @Override
    protected void startServer() {
      redis = closing(Redis.started());
      useLettuce("redis-sentinel://" + closing(Redis.sentinelOf(redis)).address() + "#main");
    }
  }

  @Nested
  class LettuceWithCluster extends Contract {
    @Override
    protected void startServer() {
      startCluster();
      var client = closing(RedisClusterClient.create(RedisURI.create("127.0.0.1", redis.port)));
      stores = namespace -> RedisStores.Lettuce.leases(client, namespace);
    }
  }

  @Nested
  class LettuceWithValkey extends Contract {
    @Override
    protected void startServer() {
      redis = closing(Redis.valkey());
      useLettuce("redis://" + redis.address());
    }
  }

  @Nested
  class Jedis extends Contract {
    @Override
    protected void startServer() {
      var client = closing(jedis(uriWithPasswordAndDatabase()));
      stores = namespace -> RedisStores.Jedis.leases(client, namespace);
    }
  }

  @Nested
  class JedisWithPool extends Contract {
    @Override
    protected void startServer() {
      var pool = closing(jedisPool(uriWithPasswordAndDatabase()));
      stores = namespace -> RedisStores.Jedis.leases(pool, namespace);
    }
  }
}
