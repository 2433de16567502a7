package dev.idgen.internal.machineid.redis;

import static java.util.Objects.requireNonNull;

import dev.idgen.store.redis.internal.RedisPort;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;

/**
 * Reaches the Redis that the application's connection factory points to.
 *
 * <p>Reads are scripts too. A factory that idgen cannot copy, such as Redisson's, may send a plain
 * read to a replica.
 */
public final class SpringRedisPort implements RedisPort {
  private static final RedisScript<String> HGET =
      RedisScript.of("return redis.call('HGET', KEYS[1], ARGV[1])", String.class);

  @SuppressWarnings("rawtypes")
  private static final RedisScript<List> HGETALL =
      RedisScript.of("return redis.call('HGETALL', KEYS[1])", List.class);

  private final OwnConnections connections;
  private @Nullable StringRedisTemplate template;

  public SpringRedisPort(RedisConnectionFactory application) {
    this.connections = OwnConnections.like(application);
  }

  @Override
  public Map<String, String> hgetAll(String key) {
    List<?> fieldsAndValues = requireNonNull(redis().execute(HGETALL, List.of(key)));
    Map<String, String> hash = new HashMap<>();
    for (int i = 0; i < fieldsAndValues.size(); i += 2) {
      hash.put((String) fieldsAndValues.get(i), (String) fieldsAndValues.get(i + 1));
    }
    return hash;
  }

  @Override
  public @Nullable String hget(String key, String field) {
    return redis().execute(HGET, List.of(key), field);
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
