package dev.idgen.autoconfigure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.idgen.TimeSource;
import dev.idgen.internal.actuate.IdgenHealthIndicator;
import dev.idgen.internal.actuate.IdgenMeters;
import dev.idgen.objectid.ObjectIdGenerator;
import dev.idgen.range.RangeGenerator;
import dev.idgen.range.RangeGenerators;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.snowflake.SnowflakeLayout;
import dev.idgen.uuid.UuidV7Generator;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.SpringProperties;

class LifecycleTest {
  @TempDir Path directory;

  private ApplicationContextRunner app() {
    return Contexts.with(directory, DataSourceAutoConfiguration.class)
        .withPropertyValues("idgen.lease.store=file", "idgen.lease.range=4-4")
        .withBean(Contexts.User.class);
  }

  private String record() throws IOException {
    return Files.readString(directory.resolve("default/4.lease"));
  }

  @Test
  void aStopAndStartGiveANewLeaseRangeAndRandomness() {
    app()
        .run(
            context -> {
              SnowflakeGenerator snowflake = context.getBean(SnowflakeGenerator.class);
              RangeGenerator range = context.getBean(RangeGenerators.class).named("orders");
              ObjectIdGenerator objectIds = context.getBean(ObjectIdGenerator.class);
              UuidV7Generator uuids = context.getBean(UuidV7Generator.class);
              long before = snowflake.nextId();
              String token = record().split(" ", -1)[2];
              String processPart = objectIds.nextId().substring(8, 16);
              assertThat(range.nextId()).isEqualTo(1);
              UUID uuid = uuids.nextId();
              Object buffers = buffersOf(uuids);

              context.stop();
              assertThat(record()).contains("released");
              assertThatThrownBy(snowflake::nextId).hasMessageContaining("stopped");
              assertThat(buffersOf(uuids)).isNotSameAs(buffers);
              context.start();

              assertThat(record()).contains("leased").doesNotContain(token);
              assertThat(snowflake.nextId()).isGreaterThan(before);
              assertThat(uuids.nextId()).isGreaterThan(uuid);
              assertThat(range.nextId()).isEqualTo(1_001);
              assertThat(objectIds.nextId()).doesNotContain(processPart);
            });
  }

  @Test
  void aGeneratorThatWasMadeAfterTheStopGetsANewLeaseAtTheStart() {
    Contexts.with(directory)
        .withPropertyValues("idgen.lease.range=4-4")
        .run(
            context -> {
              context.stop();
              context.getBean(SnowflakeGenerator.class);
              String token = record().split(" ", -1)[2];
              context.start();

              assertThat(record()).contains("leased").doesNotContain(token);
            });
  }

  private static Object buffersOf(UuidV7Generator generator) {
    return new org.springframework.beans.DirectFieldAccessor(generator)
        .getPropertyValue("random.slots");
  }

  /** Spring reads the property once, when it is loaded, so here only idgen acts on it. */
  @Test
  void aCheckpointOnRefreshHoldsNoLeaseAndNoRange() throws Exception {
    Class.forName("org.springframework.context.support.DefaultLifecycleProcessor");
    SpringProperties.setProperty("spring.context.checkpoint", "onRefresh");
    List<String> atCheckpoint = new ArrayList<>();
    try {
      app()
          .withBean(EarlyUser.class)
          .withBean(
              SmartLifecycle.class,
              () ->
                  new SmartLifecycle() {
                    @Override
                    public void start() {
                      atCheckpoint.add(
                          org.assertj.core.util.Files.contentOf(
                              directory.resolve("default/4.lease").toFile(), UTF_8));
                    }

                    @Override
                    public void stop() {}

                    @Override
                    public boolean isRunning() {
                      return false;
                    }

                    @Override
                    public int getPhase() {
                      return Integer.MIN_VALUE;
                    }
                  })
          .run(
              context -> {
                assertThat(atCheckpoint).singleElement().asString().contains("released");
                assertThat(record()).contains("leased");
                assertThat(context.getBean(RangeGenerators.class).named("orders").nextId())
                    .isEqualTo(1_001);
              });
    } finally {
      SpringProperties.setProperty("spring.context.checkpoint", null);
    }
  }

  static class EarlyUser {
    EarlyUser(RangeGenerators ranges) {
      ranges.named("orders").nextId();
    }
  }

  record LastWriter(SnowflakeGenerator generator, AtomicLong last) implements DisposableBean {
    @Override
    public void destroy() {
      last.set(generator.nextId());
    }
  }

  @Test
  void theNumberIsReleasedAfterTheLastWrite() throws IOException {
    AtomicLong last = new AtomicLong();
    app()
        .withBean(AtomicLong.class, () -> last)
        .withBean(LastWriter.class)
        .run(context -> assertThat(last).hasValue(0));
    assertThat(record())
        .contains(
            "released",
            "until=" + (SnowflakeLayout.DEFAULT.timestampOf(last.get()).toEpochMilli() + 1));
  }

  @Test
  void healthAndMetersFollowTheGenerator() {
    AtomicReference<Instant> now = new AtomicReference<>(Instant.parse("2026-01-01T00:00:00Z"));
    java.time.InstantSource source = now::get;
    app()
        .withPropertyValues("idgen.clock.on-rollback=fail")
        .withBean(TimeSource.class, () -> TimeSource.of(source.withZone(ZoneOffset.UTC)))
        .run(
            context -> {
              SimpleMeterRegistry meters = new SimpleMeterRegistry();
              context.getBean(IdgenMeters.class).bindTo(meters);
              IdgenHealthIndicator health = context.getBean(IdgenHealthIndicator.class);
              context.getBean(SnowflakeGenerator.class).nextIds(100_000);
              assertThat(health.health().getStatus().getCode()).isEqualTo("UP");
              assertThat(meters.get("idgen.ids").functionCounter().count()).isEqualTo(100_000);
              assertThat(meters.get("idgen.lease.remaining").gauge().value()).isEqualTo(60);
              assertThat(meters.get("idgen.layout.remaining").gauge().value())
                  .isCloseTo(67.7 * 365.25 * 86_400, within(1e7));

              now.set(now.get().minusSeconds(2));
              assertThat(health.health().getStatus().getCode()).isEqualTo("DOWN");
              assertThat(health.health().getDetails().get("error").toString())
                  .contains("2000 ms behind");
              assertThat(meters.get("idgen.available").gauge().value()).isZero();
              assertThat(meters.get("idgen.clock.rollbacks").functionCounter().count())
                  .isEqualTo(1);
              assertThat(meters.get("idgen.clock.lag").gauge().value()).isCloseTo(2, within(0.1));
            });
  }
}
