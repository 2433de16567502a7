package dev.idgen.internal.machineid.redis;

import static java.util.Objects.requireNonNull;

import dev.idgen.store.redis.internal.RedisPort;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;

/** Reaches the Redis that the application's connection factory points to. */
public final class SpringRedisPort implements RedisPort {
  private final OwnConnections connections;
  private @Nullable StringRedisTemplate template;

  public SpringRedisPort(RedisConnectionFactory application) {
    this.connections = OwnConnections.like(application);
  }

  @Override
  public Map<String, String> hgetAll(String key) {
    return redis().<String, String>opsForHash().entries(key);
  }

  @Override
  public @Nullable String hget(String key, String field) {
    return redis().<String, String>opsForHash().get(key, field);
  }

  @Override
  public long eval(String script, String key, String... arguments) {
    return requireNonNull(
        redis().execute(RedisScript.of(script, Long.class), List.of(key), (Object[]) arguments));
  }

  @Override
  public void reset() {
    template = null;
  }

  @Override
  public void close() {
    reset();
    connections.shutDown();
  }

  private StringRedisTemplate redis() {
    if (template == null) {
      template = new StringRedisTemplate(connections.open());
    }
    return template;
  }
}
