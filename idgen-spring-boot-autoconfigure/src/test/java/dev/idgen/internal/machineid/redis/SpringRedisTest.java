package dev.idgen.internal.machineid.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.idgen.autoconfigure.Contexts;
import dev.idgen.lease.LeaseStore;
import dev.idgen.servers.Cable;
import dev.idgen.servers.Redis;
import dev.idgen.store.redis.RedisContract;
import dev.idgen.store.redis.internal.RedisLeaseStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;
import org.redisson.spring.data.connection.RedissonConnectionFactory;
import org.springframework.boot.data.redis.autoconfigure.DataRedisAutoConfiguration;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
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

  /** Redisson reads from replicas by default, and this one receives nothing more. */
  @Nested
  class RedissonWithALaggingReplica extends Contract {
    @Override
    protected void startServer() throws Exception {
      redis = closing(Redis.started("repl-timeout 600"));
      Cable link = closing(new Cable(redis.port));
      Redis replica = closing(Redis.started("replicaof 127.0.0.1 " + link.port));
      await()
          .atMost(Duration.ofSeconds(30))
          .until(() -> replica.cli("info", "replication").contains("master_link_status:up"));
      Config config = new Config();
      config
          .useMasterSlaveServers()
          .setMasterAddress("redis://" + redis.address())
          .addSlaveAddress("redis://" + replica.address());
      RedissonClient client = Redisson.create(config);
      closing(client::shutdown);
      application = new RedissonConnectionFactory(client);
      link.cut();
    }
  }

  /** Netty logs a stack trace for each task that meets an event loop which has been shut down. */
  @Test
  @ExtendWith(OutputCaptureExtension.class)
  void aStoppedServerIsOneLineInTheLog(CapturedOutput log, @TempDir Path directory) {
    Set<Thread> ofOthers = Thread.getAllStackTraces().keySet();
    try (Redis redis = Redis.started()) {
      Contexts.with(directory, DataRedisAutoConfiguration.class)
          .withPropertyValues("spring.data.redis.port=" + redis.port)
          .run(
              context -> {
                assertThat(Contexts.status(context).store()).isEqualTo("redis");
                int before = log.length();
                List<Thread> eventLoops =
                    Thread.getAllStackTraces().keySet().stream()
                        .filter(thread -> !ofOthers.contains(thread))
                        .filter(thread -> thread.getName().matches("lettuce-.*EventLoop.*"))
                        .toList();

                redis.kill();

                await()
                    .during(Duration.ofSeconds(3))
                    .untilAsserted(
                        () ->
                            assertThat(log.toString().substring(before).lines())
                                .filteredOn(line -> line.matches(".*(WARN|ERROR|SEVERE).*"))
                                .singleElement()
                                .asString()
                                .contains("The redis lease store failed"));
                assertThat(eventLoops).isNotEmpty().allMatch(Thread::isAlive);
                redis.start();
                await().until(() -> log.toString().contains("store is available again"));
              });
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
