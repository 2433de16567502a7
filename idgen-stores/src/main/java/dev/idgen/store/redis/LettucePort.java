package dev.idgen.store.redis;

import dev.idgen.store.internal.ClientHolder;
import dev.idgen.store.internal.Timeouts;
import dev.idgen.store.redis.internal.RedisPort;
import io.lettuce.core.RedisClient;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.StatefulConnection;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.api.StatefulRedisClusterConnection;
import io.lettuce.core.cluster.api.sync.RedisClusterCommands;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Opens one connection from the program's client, and replaces it after a failure. Lettuce's own
 * reconnection backs off for up to 30 s, and sends old commands again.
 *
 * @param <C> a standalone or a Cluster connection
 */
class LettucePort<C extends StatefulConnection<String, String>> implements RedisPort {
  private final ClientHolder<C> connection;
  private final Function<C, RedisClusterCommands<String, String>> commands;

  private LettucePort(
      Supplier<C> connect, Function<C, RedisClusterCommands<String, String>> commands) {
    this.connection =
        ClientHolder.own(
            () -> {
              C opened = connect.get();
              opened.setTimeout(Timeouts.RESPONSE);
              return opened;
            },
            StatefulConnection::close);
    this.commands = commands;
  }

  static RedisPort of(RedisClient client) {
    return new LettucePort<>(() -> client.connect(), opened -> opened.sync());
  }

  /** A Cluster client may never refresh its topology by itself, and so miss a failover. */
  static RedisPort of(RedisClusterClient client) {
    return new LettucePort<StatefulRedisClusterConnection<String, String>>(
        client::connect, StatefulRedisClusterConnection::sync) {
      private CompletableFuture<Void> refresh = CompletableFuture.completedFuture(null);

      @Override
      public void reset() {
        super.reset();
        if (refresh.isDone()) {
          refresh = client.refreshPartitionsAsync().toCompletableFuture();
        }
      }
    };
  }

  @Override
  public Map<String, String> hgetAll(String key) {
    return redis().hgetall(key);
  }

  @Override
  public @Nullable String hget(String key, String field) {
    return redis().hget(key, field);
  }

  @Override
  public long eval(String script, String key, String... arguments) {
    return redis().<Long>eval(script, ScriptOutputType.INTEGER, new String[] {key}, arguments);
  }

  @Override
  public void reset() {
    close();
  }

  @Override
  public void close() {
    connection.close();
  }

  private RedisClusterCommands<String, String> redis() {
    return commands.apply(connection.get());
  }
}
