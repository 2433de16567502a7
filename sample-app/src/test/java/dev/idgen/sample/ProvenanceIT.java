package dev.idgen.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.idgen.servers.Postgres;
import dev.idgen.servers.Redis;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Three JVMs hold one machine ID in turn, and the last names who generated each ID. */
@Execution(ExecutionMode.CONCURRENT)
class ProvenanceIT {
  private static final Duration LONG_LEASE = Duration.ofHours(1);
  private static final Duration SHORT_LEASE = Duration.ofSeconds(6);

  @Test
  void onRedis() {
    try (Redis redis = Redis.started()) {
      inTurn(
          "--spring.profiles.active=redis",
          "--spring.data.redis.host=127.0.0.1",
          "--spring.data.redis.port=" + redis.port);
    }
  }

  @Test
  void onPostgreSql() {
    try (Postgres postgres = Postgres.started()) {
      inTurn("--spring.profiles.active=postgres", "--spring.datasource.url=" + postgres.url());
    }
  }

  private static void inTurn(String... store) {
    Map<String, String> makers = new LinkedHashMap<>();
    String shutdownLog;
    try (SampleJvm stopped = start("stopped", LONG_LEASE, store)) {
      makers.put(stopped.order(), "orders@stopped");
      stopped.signal("TERM");
      await().atMost(Duration.ofSeconds(60)).until(() -> !stopped.isAlive());
      shutdownLog = stopped.log();
    }
    try (SampleJvm killed = start("killed", SHORT_LEASE, store)) {
      makers.put(killed.order(), "orders@killed");
      killed.kill();
      Instant expiry = Instant.now().plus(SHORT_LEASE);
      await().forever().until(() -> Instant.now().isAfter(expiry));
    }
    try (SampleJvm last = start("last", LONG_LEASE, store)) {
      makers.put(last.order(), "orders@last");

      makers.forEach(
          (id, maker) ->
              await()
                  .atMost(Duration.ofSeconds(30))
                  .untilAsserted(
                      () ->
                          assertThat(last.get("/actuator/idgen/" + id).toString())
                              .contains("\"machineId\":7,", "\"mintedBy\":\"" + maker + "\"")));
      assertThat(last.get("/actuator/idgen/" + (7 << 12)).has("mintedBy")).isFalse();
    }
    assertThat(shutdownLog)
        .containsPattern("Released machine ID 7 .* orders@stopped, from \\S+ until \\S+");
  }

  private static SampleJvm start(String pod, Duration lease, String... store) {
    SampleJvm node =
        new SampleJvm(
            Map.of(
                "POD_NAME",
                pod,
                "IDGEN_LEASE_RANGE",
                "7",
                "IDGEN_LEASE_DURATION",
                lease.toString()),
            store);
    node.awaitReady();
    return node;
  }
}
