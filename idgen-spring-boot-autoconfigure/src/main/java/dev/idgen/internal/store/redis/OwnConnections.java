package dev.idgen.internal.store.redis;

import java.time.Duration;
import org.springframework.data.redis.connection.RedisConnectionFactory;

/**
 * Connections made from the application's Redis settings, for the heartbeat alone. The
 * application's own may be busy, read from replicas, wait a minute, or be stopped before the
 * release.
 */
interface OwnConnections {
  Duration TIMEOUT = Duration.ofSeconds(1);

  /** Closes the client that was opened before, and returns a new one. */
  RedisConnectionFactory open();

  default void shutDown() {}

  static OwnConnections like(RedisConnectionFactory application) {
    // By name, since only one of the clients need be on the class path.
    for (Class<?> type = application.getClass(); type != null; type = type.getSuperclass()) {
      if (type.getSimpleName().equals("LettuceConnectionFactory")) {
        return new LettuceConnections(application);
      }
      if (type.getSimpleName().equals("JedisConnectionFactory")) {
        return new JedisConnections(application);
      }
    }
    return () -> application;
  }
}
