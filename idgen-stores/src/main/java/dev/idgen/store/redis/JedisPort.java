package dev.idgen.store.redis;

import dev.idgen.store.redis.internal.RedisPort;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.commands.JedisCommands;
import redis.clients.jedis.util.Pool;

/** Uses the client's pool, which discards a broken connection and follows a failover by itself. */
abstract class JedisPort implements RedisPort {
  static RedisPort of(UnifiedJedis client) {
    return new JedisPort() {
      @Override
      <T extends @Nullable Object> T run(Function<JedisCommands, T> command) {
        return command.apply(client);
      }
    };
  }

  static RedisPort of(Pool<Jedis> pool) {
    return new JedisPort() {
      @Override
      <T extends @Nullable Object> T run(Function<JedisCommands, T> command) {
        try (Jedis connection = pool.getResource()) {
          return command.apply(connection);
        }
      }
    };
  }

  abstract <T extends @Nullable Object> T run(Function<JedisCommands, T> command);

  @Override
  public Map<String, String> hgetAll(String key) {
    return run(redis -> redis.hgetAll(key));
  }

  @Override
  public @Nullable String hget(String key, String field) {
    return run(redis -> redis.hget(key, field));
  }

  @Override
  public long eval(String script, String key, String... arguments) {
    return (Long) run(redis -> redis.eval(script, List.of(key), List.of(arguments)));
  }
}
