package dev.idgen.store.redis.internal;

import static java.util.Objects.requireNonNullElse;

import dev.idgen.lease.LeaseStore;
import dev.idgen.store.internal.Idleness;
import dev.idgen.store.internal.Namespaces;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One hash for a namespace, so that it has one Cluster slot and is kept or lost as a whole. It has
 * no TTL, so {@code volatile-*} eviction spares it.
 *
 * <p>After a failure or a long pause the connection is discarded. The next heartbeat then asks
 * Sentinel or the Cluster for the master again, with no back-off, and no old command is sent a
 * second time.
 */
public final class RedisLeaseStore implements LeaseStore {
  private static final String COMPARE_AND_SET =
      """
      if (redis.call('HGET', KEYS[1], ARGV[1]) or '') ~= ARGV[2] then return 0 end
      redis.call('HSET', KEYS[1], ARGV[1], ARGV[3])
      return 1
      """;

  private final RedisPort redis;
  private final String hash;
  private final ReentrantLock lock = new ReentrantLock();
  private final Idleness idleness = new Idleness();

  public RedisLeaseStore(RedisPort redis, String namespace) {
    this.redis = redis;
    this.hash = "idgen:lease:" + Namespaces.normalize(namespace);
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
    return call(() -> redis.hgetAll(hash));
  }

  @Override
  public @Nullable String read(String key) throws InterruptedException {
    return call(() -> Optional.ofNullable(redis.hget(hash, key))).orElse(null);
  }

  @Override
  public boolean compareAndSet(String key, @Nullable String expected, String value)
      throws InterruptedException {
    return call(
        () -> redis.eval(COMPARE_AND_SET, hash, key, requireNonNullElse(expected, ""), value) == 1);
  }

  @Override
  public void disconnect() {
    lock.lock();
    try {
      redis.close();
    } finally {
      lock.unlock();
    }
  }

  private <T> T call(Supplier<T> command) throws InterruptedException {
    lock.lockInterruptibly();
    try {
      if (idleness.isTooLong()) {
        redis.reset();
      }
      return command.get();
    } catch (RuntimeException e) {
      // A cancelled request says nothing about its connection, which may have been slow to open.
      if (!Thread.currentThread().isInterrupted()) {
        redis.reset();
      }
      throw e;
    } finally {
      idleness.reset();
      lock.unlock();
    }
  }
}
