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

/** Three JVMs hold one machine ID in turn, and the last names the maker of each ID. */
class ProvenanceIT {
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
    try (SampleJvm stopped = start("stopped", store)) {
      makers.put(stopped.order(), "orders@stopped");
      stopped.signal("TERM");
      await().atMost(Duration.ofSeconds(60)).until(() -> !stopped.isAlive());
      assertThat(stopped.log())
          .containsPattern("Released machine ID 7 .* orders@stopped, from \\S+ until \\S+");
    }
    try (SampleJvm killed = start("killed", store)) {
      makers.put(killed.order(), "orders@killed");
      killed.kill();
      Instant expiry = Instant.now().plusSeconds(4);
      await().until(() -> Instant.now().isAfter(expiry));
    }
    try (SampleJvm last = start("last", store)) {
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
  }

  private static SampleJvm start(String pod, String... store) {
    SampleJvm node =
        new SampleJvm(
            Map.of("POD_NAME", pod, "IDGEN_LEASE_RANGE", "7", "IDGEN_LEASE_DURATION", "2s"), store);
    node.awaitReady();
    return node;
  }
}
