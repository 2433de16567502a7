package dev.idgen.store.redis;

import dev.idgen.lease.LeaseStore;
import dev.idgen.store.internal.Namespaces;
import dev.idgen.store.redis.internal.RedisLeaseStore;
import io.lettuce.core.RedisClient;
import io.lettuce.core.cluster.RedisClusterClient;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.util.Pool;

/**
 * Creates stores in Redis or Valkey.
 *
 * <pre>{@code
 * LeaseStore store = RedisStores.Lettuce.leases(RedisClient.create("redis://cache"));
 * }</pre>
 *
 * <p>Each client library has a nested class, so that a program compiles and runs with only one of
 * them. The namespace is the pool of machine IDs, as in {@code idgen.lease.namespace}. A store
 * never closes the client that it is given.
 */
public final class RedisStores {
  private RedisStores() {}

  /** Stores for {@code io.lettuce:lettuce-core}. Each opens one connection from its client. */
  public static final class Lettuce {
    private Lettuce() {}

    /** Returns {@link #leases(RedisClient, String)} for the namespace {@code default}. */
    public static LeaseStore leases(RedisClient client) {
      return leases(client, Namespaces.DEFAULT);
    }

    /** Returns a lease store for a client that was created with a standalone or Sentinel URI. */
    public static LeaseStore leases(RedisClient client, String namespace) {
      return new RedisLeaseStore(LettucePort.of(client), namespace);
    }

    /** Returns {@link #leases(RedisClusterClient, String)} for the namespace {@code default}. */
    public static LeaseStore leases(RedisClusterClient client) {
      return leases(client, Namespaces.DEFAULT);
    }

    /** Returns a lease store in a Redis Cluster. */
    public static LeaseStore leases(RedisClusterClient client, String namespace) {
      return new RedisLeaseStore(LettucePort.of(client), namespace);
    }
  }

  /** Stores for {@code redis.clients:jedis}. Each command borrows a connection from the client. */
  public static final class Jedis {
    private Jedis() {}

    /** Returns {@link #leases(UnifiedJedis, String)} for the namespace {@code default}. */
    public static LeaseStore leases(UnifiedJedis client) {
      return leases(client, Namespaces.DEFAULT);
    }

    /** Returns a lease store for a pooled standalone, Sentinel or Cluster client. */
    public static LeaseStore leases(UnifiedJedis client, String namespace) {
      return new RedisLeaseStore(JedisPort.of(client), namespace);
    }

    /** Returns {@link #leases(Pool, String)} for the namespace {@code default}. */
    public static LeaseStore leases(Pool<redis.clients.jedis.Jedis> pool) {
      return leases(pool, Namespaces.DEFAULT);
    }

    /** Returns a lease store for a {@code JedisPool} or a {@code JedisSentinelPool}. */
    public static LeaseStore leases(Pool<redis.clients.jedis.Jedis> pool, String namespace) {
      return new RedisLeaseStore(JedisPort.of(pool), namespace);
    }
  }
}
