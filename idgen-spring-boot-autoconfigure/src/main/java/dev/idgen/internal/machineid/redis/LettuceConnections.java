package dev.idgen.internal.machineid.redis;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.idgen.store.internal.Timeouts;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.cluster.ClusterClientOptions;
import io.lettuce.core.cluster.ClusterTopologyRefreshOptions;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.resource.ClientResources;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.data.redis.connection.RedisConfiguration;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.lettuce.LettuceClientConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/** Copies the address, credentials and TLS settings of the application's Lettuce client. */
final class LettuceConnections implements OwnConnections {
  private final LettuceConnectionFactory application;
  private @Nullable ClientResources resources;
  private @Nullable LettuceConnectionFactory factory;

  LettuceConnections(RedisConnectionFactory application) {
    this.application = (LettuceConnectionFactory) application;
  }

  /** The client is kept: destroying it would stop Netty's threads at each failed heartbeat. */
  @Override
  public RedisConnectionFactory open() {
    if (factory == null) {
      LettuceConnectionFactory created =
          new LettuceConnectionFactory(server(), client(application.getClientConfiguration()));
      created.start();
      factory = created;
    } else {
      factory.resetConnection();
      if (factory.getNativeClient() instanceof RedisClusterClient cluster) {
        cluster.refreshPartitions();
      }
    }
    return factory;
  }

  /**
   * No getter shows a static master/replica configuration, or that a factory has one. They would
   * all describe it as localhost, which is another store on each host.
   */
  private RedisConfiguration server() {
    return requireNonNullElse(
        (RedisConfiguration) new DirectFieldAccessor(application).getPropertyValue("configuration"),
        application.getStandaloneConfiguration());
  }

  private LettuceClientConfiguration client(LettuceClientConfiguration theirs) {
    if (resources == null) {
      ClientResources.Builder own =
          ClientResources.builder().ioThreadPoolSize(2).computationThreadPoolSize(2);
      theirs
          .getClientResources()
          .ifPresent(
              shared ->
                  own.socketAddressResolver(shared.socketAddressResolver())
                      .addressResolverGroup(shared.addressResolverGroup())
                      .nettyCustomizer(shared.nettyCustomizer()));
      resources = own.build();
    }
    ClientOptions options = theirs.getClientOptions().orElseGet(ClientOptions::create);
    ClientOptions.Builder quick =
        application.isClusterAware() ? clusterOptions(options) : options.mutate();
    quick
        .autoReconnect(false)
        .socketOptions(
            options.getSocketOptions().mutate().connectTimeout(Timeouts.RESPONSE).build());
    var client =
        LettuceClientConfiguration.builder()
            .clientResources(resources)
            .clientOptions(quick.build())
            .clientName("idgen")
            .commandTimeout(Timeouts.RESPONSE);
    theirs.getRedisCredentialsProviderFactory().ifPresent(client::redisCredentialsProviderFactory);
    if (theirs.isUseSsl()) {
      var tls = client.useSsl().verifyPeer(theirs.getVerifyMode());
      if (theirs.isStartTls()) {
        tls.startTls();
      }
    }
    return client.build();
  }

  /**
   * A Cluster client connects to a node at its first command, which it would otherwise reject. It
   * asks only the seeds for the topology, because it waits for every node that it asks.
   */
  private static ClientOptions.Builder clusterOptions(ClientOptions options) {
    return ClusterClientOptions.builder(options)
        .topologyRefreshOptions(
            ClusterTopologyRefreshOptions.builder().dynamicRefreshSources(false).build())
        .disconnectedBehavior(ClientOptions.DisconnectedBehavior.ACCEPT_COMMANDS);
  }

  @Override
  public void shutDown() {
    if (factory != null) {
      factory.destroy();
      factory = null;
    }
    if (resources != null) {
      resources
          .shutdown(0, Timeouts.RESPONSE.toMillis(), MILLISECONDS)
          .awaitUninterruptibly(Timeouts.RESPONSE.toMillis());
      resources = null;
    }
  }
}
