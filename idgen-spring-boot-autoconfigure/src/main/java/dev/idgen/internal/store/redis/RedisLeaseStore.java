package dev.idgen.internal.store.redis;

import static java.util.Objects.requireNonNullElse;

import dev.idgen.lease.LeaseStore;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;

/**
 * One hash for a namespace, so that it has one Cluster slot and is kept or lost as a whole. It has
 * no TTL, so {@code volatile-*} eviction spares it.
 *
 * <p>After any failure the client is thrown away. The next heartbeat then asks Sentinel or the
 * Cluster for the master afresh, with no back-off, and no old command is sent again.
 */
public final class RedisLeaseStore implements LeaseStore {
  private static final RedisScript<Long> COMPARE_AND_SET =
      RedisScript.of(
          """
          if (redis.call('HGET', KEYS[1], ARGV[1]) or '') ~= ARGV[2] then return 0 end
          redis.call('HSET', KEYS[1], ARGV[1], ARGV[3])
          return 1
          """,
          Long.class);

  private final OwnConnections connections;
  private final String hash;
  private final ReentrantLock lock = new ReentrantLock();
  private @Nullable StringRedisTemplate redis;

  public RedisLeaseStore(RedisConnectionFactory application, String namespace) {
    this.connections = OwnConnections.like(application);
    this.hash = "idgen:lease:" + namespace;
  }

  @Override
  public String name() {
    return "redis";
  }

  @Override
  public boolean canForget() {
    return true;
  }

  @Override
  public Map<String, String> list() throws InterruptedException {
    return call(redis -> redis.<String, String>opsForHash().entries(hash));
  }

  @Override
  public @Nullable String read(String key) throws InterruptedException {
    return call(redis -> Optional.ofNullable(redis.<String, String>opsForHash().get(hash, key)))
        .orElse(null);
  }

  @Override
  public boolean compareAndSet(String key, @Nullable String expected, String value)
      throws InterruptedException {
    return call(
        redis ->
            Long.valueOf(1)
                .equals(
                    redis.execute(
                        COMPARE_AND_SET,
                        List.of(hash),
                        key,
                        requireNonNullElse(expected, ""),
                        value)));
  }

  @Override
  public void disconnect() {
    lock.lock();
    try {
      redis = null;
      connections.shutDown();
    } finally {
      lock.unlock();
    }
  }

  private <T> T call(Function<StringRedisTemplate, T> command) throws InterruptedException {
    lock.lockInterruptibly();
    try {
      if (redis == null) {
        redis = new StringRedisTemplate(connections.open());
      }
      return command.apply(redis);
    } catch (RuntimeException e) {
      redis = null;
      throw e;
    } finally {
      lock.unlock();
    }
  }
}
