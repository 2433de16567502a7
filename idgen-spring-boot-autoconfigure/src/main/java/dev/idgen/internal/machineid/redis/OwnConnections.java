package dev.idgen.internal.machineid.redis;

import org.springframework.data.redis.connection.RedisConnectionFactory;

/**
 * Connections for the lease only, built from the application's Redis settings. The application's
 * own may be busy, read from replicas, time out only after a minute, or be closed before the lease
 * is released.
 */
interface OwnConnections {
  /** Returns a factory that has none of the connections that were opened before. */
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
