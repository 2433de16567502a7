package dev.idgen.internal.machineid.redis;

import dev.idgen.lease.LeaseStore;
import dev.idgen.servers.Redis;
import dev.idgen.store.redis.RedisContract;
import dev.idgen.store.redis.internal.RedisLeaseStore;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.springframework.data.redis.connection.RedisClusterConfiguration;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.RedisSentinelConfiguration;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.RedisStaticMasterReplicaConfiguration;
import org.springframework.data.redis.connection.jedis.JedisConnectionFactory;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/** The application's factories are never started here: the store takes only their settings. */
class SpringRedisTest {

  abstract static class Contract extends RedisContract {
    RedisConnectionFactory application;

    @Override
    protected LeaseStore connect(String namespace) {
      return new RedisLeaseStore(new SpringRedisPort(application), namespace);
    }

    RedisStandaloneConfiguration withPasswordAndDatabase() {
      startWithPasswordAndDatabase();
      RedisStandaloneConfiguration server =
          new RedisStandaloneConfiguration("127.0.0.1", redis.port);
      server.setPassword("secret");
      server.setDatabase(3);
      return server;
    }
  }

  @Nested
  class Lettuce extends Contract {
    @Override
    protected void startServer() {
      application = new LettuceConnectionFactory(withPasswordAndDatabase());
    }
  }

  @Nested
  class Jedis extends Contract {
    @Override
    protected void startServer() {
      application = new JedisConnectionFactory(withPasswordAndDatabase());
    }
  }

  @Nested
  class Sentinel extends Contract {
    @Override
    protected void startServer() {
      redis = closing(Redis.started());
      application =
          new LettuceConnectionFactory(
              new RedisSentinelConfiguration(
                  "main", Set.of(closing(Redis.sentinelOf(redis)).address())));
    }
  }

  @Nested
  class MasterAndReplica extends Contract {
    @Override
    protected void startServer() {
      redis = closing(Redis.started());
      application =
          new LettuceConnectionFactory(
              new RedisStaticMasterReplicaConfiguration("127.0.0.1", redis.port));
    }
  }

  @Test
  void aClusterServesAgainWhenAReplicaHasTakenOver() throws Exception {
    RedisContract.assertFollowsAClusterFailover(
        nodes ->
            new RedisLeaseStore(
                new SpringRedisPort(new LettuceConnectionFactory(cluster(nodes))), "default"));
  }

  private static RedisClusterConfiguration cluster(List<Redis> nodes) {
    return new RedisClusterConfiguration(nodes.stream().map(Redis::address).toList());
  }

  @Nested
  class ClusterOfThree extends Contract {
    @Override
    protected void startServer() {
      application = new LettuceConnectionFactory(cluster(startCluster()));
    }
  }
}
