package dev.idgen.store.redis.internal;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The three commands that the store needs from a Redis client. An adapter connects at the first
 * command, sends every command to the master, and is called by one thread at a time.
 */
public interface RedisPort {
  Map<String, String> hgetAll(String key);

  @Nullable String hget(String key, String field);

  /** Runs a script on one key, and returns its integer result. */
  long eval(String script, String key, String... arguments);

  /** Called after a failure, so that the next command looks for the master on a new connection. */
  default void reset() {}

  /** Closes everything that the adapter has opened. A later command opens it again. */
  default void close() {}
}
