package dev.idgen.internal.actuate;

import static dev.idgen.WebApps.urlOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.idgen.WebApps;
import dev.idgen.servers.Http;
import dev.idgen.servers.Redis;
import dev.idgen.snowflake.SnowflakeGenerator;
import io.micrometer.core.instrument.Measurement;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.data.redis.autoconfigure.DataRedisAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The fleet, the minter and their meters, over HTTP, on a real Redis. */
class FleetEndpointTest {
  private static final String HASH = "idgen:lease:default";
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  @EnableAutoConfiguration
  static class App {
    App(SnowflakeGenerator needed) {}
  }

  private static ConfigurableApplicationContext start(Redis redis, String exposed) {
    return WebApps.builder(WebApplicationType.SERVLET, App.class, DataRedisAutoConfiguration.class)
        .run(
            "--idgen.machine-id.source=lease",
            "--idgen.lease.store=redis",
            "--spring.application.name=orders",
            "--POD_NAME=web",
            "--spring.data.redis.host=127.0.0.1",
            "--spring.data.redis.port=" + redis.port,
            "--management.endpoints.web.exposure.include=" + exposed);
  }

  private static JsonNode get(ConfigurableApplicationContext app, String path, int status) {
    HttpResponse<String> response = Http.get(urlOf(app) + "/actuator/" + path);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
    return JsonMapper.shared().readTree(response.body());
  }

  private static void addHolders(Redis redis, int count) {
    long now = System.currentTimeMillis();
    Stream<String> records =
        IntStream.range(0, count)
            .boxed()
            .flatMap(
                id ->
                    Stream.of(
                        "" + id,
                        "v=1 state=leased token=t%s since=%s until=%s holder=pod-%s"
                            .formatted(id, now, now + 600_000, id)));
    redis.cli(Stream.concat(Stream.of("hset", HASH), records).toArray(String[]::new));
  }

  private static SimpleMeterRegistry metersOf(ConfigurableApplicationContext app) {
    SimpleMeterRegistry meters = new SimpleMeterRegistry();
    app.getBean(IdgenMeters.class).bindTo(meters);
    return meters;
  }

  @Test
  void aFullFleetTakesOneListAndAScrapeNone() {
    try (Redis redis = Redis.started()) {
      addHolders(redis, 1_023);
      try (var app = start(redis, "idgenfleet")) {
        SimpleMeterRegistry meters = metersOf(app);
        await().atMost(PATIENCE).until(() -> meters.get("idgen.lease.free").gauge().value() == 0);
        redis.cli("config", "resetstat");

        for (int scrape = 0; scrape < 100; scrape++) {
          meters.getMeters().forEach(meter -> meter.measure().forEach(Measurement::getValue));
        }
        JsonNode fleet = get(app, "idgenfleet", 200);

        assertThat(redis.cli("info", "commandstats"))
            .contains("cmdstat_hgetall:calls=1,")
            .doesNotContainPattern("cmdstat_hget:calls=\\d{3}");
        assertThat(fleet.get("free").intValue()).isZero();
        assertThat(fleet.get("holders")).hasSize(1_024);
        JsonNode own = fleet.get("holders").get(1_023);
        assertThat(own.propertyNames())
            .containsExactly("machineId", "holder", "state", "since", "until");
        assertThat(own.toString())
            .startsWith("{\"machineId\":1023,\"holder\":\"orders@web\",\"state\":\"leased\"");
        assertThat(Instant.now())
            .isBetween(
                Instant.parse(own.get("since").stringValue()),
                Instant.parse(own.get("until").stringValue()));
        assertThat(Http.get(urlOf(app) + "/actuator/idgen").statusCode()).isEqualTo(404);
        assertThat(Http.post(urlOf(app) + "/actuator/idgenfleet", "{}").statusCode())
            .isEqualTo(405);
      }
    }
  }

  @Test
  void aLostRecordIsCountedAndASilentStoreStopsTheFleetViewButNotDecoding() {
    try (Redis redis = Redis.started();
        var app = start(redis, "idgen,idgenfleet")) {
      long id = app.getBean(SnowflakeGenerator.class).nextId();
      SimpleMeterRegistry meters = metersOf(app);
      await().atMost(PATIENCE).until(() -> meters.get("idgen.lease.free").gauge().value() == 1_023);
      await()
          .atMost(PATIENCE)
          .until(
              () -> get(app, "idgen/" + id, 200).path("mintedBy").asString().equals("orders@web"));
      assertThat(get(app, "idgen/" + id + "?scheme=twitter", 200).has("mintedBy")).isFalse();
      assertThat(meters.get("idgen.lease.lost").functionCounter().count()).isZero();

      redis.cli("flushall");
      await()
          .atMost(PATIENCE)
          .until(() -> meters.get("idgen.lease.lost").functionCounter().count() == 1);

      redis.signal("STOP");
      try {
        assertThat(get(app, "idgen/4096", 200).propertyNames())
            .contains("machineId")
            .doesNotContain("mintedBy");
        assertThat(get(app, "idgenfleet", 503).get("error").stringValue()).contains("redis");
      } finally {
        redis.signal("CONT");
      }
    }
  }

  @Test
  void theFleetHasItsOwnExposure() {
    var withNoStore = WebApps.builder(WebApplicationType.REACTIVE, App.class);
    try (var app = withNoStore.run("--management.endpoints.web.exposure.include=idgen")) {
      assertThat(Http.get(urlOf(app) + "/actuator/idgenfleet").statusCode()).isEqualTo(404);
    }
  }

  @Test
  void aNodeWithNoStoreSaysThatItHasNoFleet() {
    var withNoStore = WebApps.builder(WebApplicationType.REACTIVE, App.class);
    try (var app = withNoStore.run("--management.endpoints.web.exposure.include=idgenfleet")) {
      assertThat(get(app, "idgenfleet", 200).get("note").stringValue())
          .contains("does not use a lease store");
    }
  }
}
