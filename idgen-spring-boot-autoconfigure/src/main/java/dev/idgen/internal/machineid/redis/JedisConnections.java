package dev.idgen.internal.machineid.redis;

import static java.util.Objects.requireNonNull;

import dev.idgen.store.internal.Timeouts;
import org.jspecify.annotations.Nullable;
import org.springframework.data.redis.connection.RedisClusterConfiguration;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.RedisSentinelConfiguration;
import org.springframework.data.redis.connection.jedis.JedisClientConfiguration;
import org.springframework.data.redis.connection.jedis.JedisConnectionFactory;

/** Copies the address, credentials and TLS settings of the application's Jedis client. */
final class JedisConnections implements OwnConnections {
  private final JedisConnectionFactory application;
  private @Nullable JedisConnectionFactory factory;

  JedisConnections(RedisConnectionFactory application) {
    this.application = (JedisConnectionFactory) application;
  }

  @Override
  public RedisConnectionFactory open() {
    shutDown();
    JedisClientConfiguration client = client(application.getClientConfiguration());
    RedisClusterConfiguration cluster = application.getClusterConfiguration();
    RedisSentinelConfiguration sentinel = application.getSentinelConfiguration();
    if (cluster != null) {
      factory = new JedisConnectionFactory(cluster, client);
    } else if (sentinel != null) {
      factory = new JedisConnectionFactory(sentinel, client);
    } else {
      factory =
          new JedisConnectionFactory(
              requireNonNull(application.getStandaloneConfiguration()), client);
    }
    factory.afterPropertiesSet();
    return factory;
  }

  @SuppressWarnings({"deprecation", "removal"}) // The customizer's newer name is not in Boot 3.5.
  private static JedisClientConfiguration client(JedisClientConfiguration theirs) {
    var client =
        JedisClientConfiguration.builder()
            .clientName("idgen")
            .connectTimeout(Timeouts.RESPONSE)
            .readTimeout(Timeouts.RESPONSE);
    theirs.getCustomizer().ifPresent(client::customize);
    client.usePooling();
    if (theirs.isUseSsl()) {
      var tls = client.useSsl();
      theirs.getSslSocketFactory().ifPresent(tls::sslSocketFactory);
      theirs.getSslParameters().ifPresent(tls::sslParameters);
      theirs.getHostnameVerifier().ifPresent(tls::hostnameVerifier);
    }
    return client.build();
  }

  @Override
  public void shutDown() {
    JedisConnectionFactory old = factory;
    factory = null;
    if (old != null) {
      old.destroy();
    }
  }
}
