package dev.idgen.internal.machineid.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.idgen.autoconfigure.Contexts;
import dev.idgen.servers.Cable;
import dev.idgen.servers.Redis;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.data.redis.autoconfigure.DataRedisAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

/** Spring applications on a Redis that has an ACL, is slow, or has members that do not answer. */
@Execution(ExecutionMode.CONCURRENT)
class RedisDeploymentsIT {
  private static final String HASH = "idgen:lease:default";
  private static final List<String> CLIENTS = List.of("lettuce", "jedis");

  @TempDir Path directory;
  private final List<Redis> servers = new ArrayList<>();

  @AfterEach
  void stop() {
    servers.forEach(Redis::close);
  }

  private Redis closing(Redis redis) {
    servers.add(redis);
    return redis;
  }

  private ApplicationContextRunner application(String client, String... settings) {
    return Contexts.with(directory, DataRedisAutoConfiguration.class)
        .withPropertyValues(
            Stream.concat(Stream.of("client-type=" + client), Stream.of(settings))
                .map(setting -> "spring.data.redis." + setting)
                .toArray(String[]::new));
  }

  private static void assertStarts(ApplicationContextRunner application) {
    application.run(context -> assertThat(Contexts.status(context).store()).isEqualTo("redis"));
  }

  private static String seeds(List<Redis> nodes) {
    return "cluster.nodes=" + nodes.stream().map(Redis::address).collect(Collectors.joining(","));
  }

  @Test
  void anAclWithoutScriptingFailsStartupInTheServersWords() {
    Redis redis = closing(Redis.started("user app on >secret ~* &* +@all -@scripting"));
    String server = "url=redis://" + redis.address();
    assertStarts(application("lettuce", server)); // The layout then needs no write.

    Contexts.assertRefused(
        application("lettuce", "url=redis://app:secret@" + redis.address())
            .withBean(Contexts.User.class),
        "NOPERM",
        "evalsha",
        "permissions");
  }

  @Test
  void theManualsAclIsEnough() throws Exception {
    List<String> rules =
        Files.readAllLines(Path.of("../docs/production.md")).stream()
            .filter(line -> line.startsWith("ACL SETUSER app "))
            .map(line -> line + " on >secret")
            .toList();
    assertThat(rules).hasSize(2);
    Redis standalone = closing(Redis.started());
    standalone.cli(rules.get(0).split(" ", -1));
    List<Redis> cluster = Redis.cluster().stream().map(this::closing).toList();
    cluster.forEach(node -> rules.forEach(rule -> node.cli(rule.split(" ", -1))));

    for (String client : CLIENTS) {
      assertStarts(application(client, "url=redis://app:secret@" + standalone.address() + "/3"));
      assertStarts(application(client, "username=app", "password=secret", seeds(cluster)));
    }
    assertThat(standalone.cli("-n", "3", "hvals", HASH)).contains("state=released");
    assertThat(cluster.get(0).cli("-c", "hvals", HASH)).contains("state=released");
  }

  @ParameterizedTest
  @ValueSource(strings = {"lettuce", "jedis"})
  void aConnectionThatTakesThreeSecondsIsWaitedFor(String client) throws Exception {
    try (Cable slow = new Cable(closing(Redis.started()).port)) {
      slow.delayConnections(Duration.ofSeconds(3));
      assertStarts(application(client, "host=127.0.0.1", "port=" + slow.port));
    }
  }

  @Test
  void aClusterWithTwoFrozenReplicasServesStartupAndRenewals() {
    List<Redis> masters = Redis.cluster().stream().map(this::closing).toList();
    List<Redis> replicas =
        masters.stream().limit(2).map(Redis::replicaInCluster).map(this::closing).toList();
    for (Redis master : masters) {
      await()
          .atMost(Duration.ofSeconds(60))
          .until(
              () ->
                  master
                          .cli("cluster", "nodes")
                          .lines()
                          .filter(node -> node.contains("slave"))
                          .count()
                      == 2);
    }
    replicas.forEach(replica -> replica.signal("STOP"));
    Redis any = masters.get(0);

    application("lettuce", seeds(List.of(replicas.get(0), any)))
        .withPropertyValues("idgen.lease.duration=3s")
        .run(
            context -> {
              String machineId = "" + Contexts.status(context).machineId();
              masters.forEach(master -> master.cli("client", "kill", "type", "normal"));
              String before = any.cli("-c", "hget", HASH, machineId);

              assertThat(before).contains("state=leased");
              await()
                  .atMost(Duration.ofSeconds(60))
                  .until(() -> !any.cli("-c", "hget", HASH, machineId).equals(before));
            });
  }
}
