package dev.idgen.snowflake;

import static dev.idgen.snowflake.SnowflakeLayout.DEFAULT;
import static dev.idgen.testing.ManualTime.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdUnavailableException;
import dev.idgen.TimeSource;
import dev.idgen.snowflake.SnowflakeLayout.Role;
import dev.idgen.testing.Logs;
import dev.idgen.testing.ManualTime;
import dev.idgen.testing.MemoryStore;
import dev.idgen.testing.Racing;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SnowflakeGeneratorTest {
  private final ManualTime time = ManualTime.beforeTheWaitAtStart();

  private SnowflakeGenerator.Builder builder() {
    return SnowflakeGenerator.builder().machineId(7).timeSource(time);
  }

  private static long millis(long id) {
    return DEFAULT.timestampOf(id).toEpochMilli();
  }

  @Test
  void anIdHoldsItsTimeDatacenterAndMachine() {
    SnowflakeGenerator generator = builder().layout(SnowflakeLayout.TWITTER).datacenter(3).build();
    long id = generator.nextId();
    assertThat(id >> 22).isEqualTo(START - 1288834974657L);
    assertThat(id >> 12 & 1023).isEqualTo(3 << 5 | 7);
    SnowflakeStatus status = generator.status();
    assertThat(status.machineId()).isEqualTo(7);
    assertThat(status.datacenter()).isEqualTo(3);
    assertThat(status.leased()).isFalse();
    assertThat(status.time()).isEqualTo(Instant.ofEpochMilli(START));
    assertThat(Arrays.asList(status.store(), status.leaseEnd(), status.error(), status.warning()))
        .containsOnlyNulls();
  }

  @Test
  void the4097thCallOfATickCarriesALaterTick() {
    SnowflakeGenerator generator = builder().build();
    long[] ids = LongStream.generate(generator::nextId).limit(4097).toArray();
    assertThat(millis(ids[0])).isEqualTo(START);
    assertThat(millis(ids[4096])).isEqualTo(START + 1);
    assertThat(time.elapsedMillis()).isZero();
    assertThat(generator.status().sequenceWaits()).isZero();
  }

  @Test
  void aBurstRunsTenMillisecondsAheadAndThenWaits() {
    SnowflakeGenerator generator = builder().build();
    long ahead = 0;
    for (int i = 0; i < 4096 * 30; i++) {
      ahead = Math.max(ahead, millis(generator.nextId()) - time.currentMillis());
    }
    assertThat(ahead).isEqualTo(10);
    assertThat(time.elapsedMillis()).isEqualTo(20);
    assertThat(generator.status().sequenceWaits()).isEqualTo(20);
    assertThat(generator.status().clockLag()).isZero();
  }

  @Test
  void aBatchIsWhatSingleCallsGiveInEveryOrderOfFields() {
    for (SnowflakeLayout layout :
        List.of(SnowflakeLayout.SONYFLAKE, DEFAULT.withBits(41, 0, 10, 8, 4))) {
      long[] singly =
          LongStream.generate(builder().layout(layout).timeSource(new ManualTime()).build()::nextId)
              .limit(200)
              .toArray();

      assertThat(builder().layout(layout).timeSource(new ManualTime()).build().nextIds(200))
          .isEqualTo(singly);
    }
  }

  @Test
  void aBatchThatWouldPassTheLayoutsEndIsRefusedAtOnceWithTheDate() {
    SnowflakeGenerator generator =
        builder().layout(SnowflakeLayout.of(Instant.ofEpochMilli(START - 31), 5, 10, 12)).build();
    generator.nextId();

    assertThatThrownBy(() -> generator.nextIds(4096)).hasMessageContaining("ran out at");
    assertThat(time.elapsedMillis()).isZero();
  }

  @Test
  void aBatchIsDenseKeepsPaceAndIsCounted() {
    SnowflakeGenerator generator = builder().build();
    long before = generator.nextId();
    long[] ids = generator.nextIds(4096 * 30);
    assertThat(ids).isSorted();
    assertThat(Arrays.stream(ids).distinct().count()).isEqualTo(ids.length);
    assertThat(ids[0]).isGreaterThan(before);
    assertThat(Arrays.stream(ids).map(id -> DEFAULT.valueOf(Role.MACHINE, id)).distinct())
        .containsExactly(7L);
    assertThat(millis(ids[ids.length - 1]))
        .isEqualTo(START + 30)
        .isEqualTo(time.currentMillis() + 10);
    time.pass(500);
    assertThat(generator.nextId()).isGreaterThan(ids[ids.length - 1]);
    assertThat(generator.nextIds(0)).isEmpty();
    assertThat(generator.status().idsMade()).isEqualTo(ids.length + 2);
    assertThatThrownBy(() -> generator.nextIds(-1))
        .hasMessageContaining("is -1, but must be from 0");
  }

  @Test
  void orderHoldsWhenThreadsRaceOnAClockThatMovesOnEveryRead() throws Exception {
    TimeSource restless =
        new TimeSource() {
          @Override
          public long currentMillis() {
            time.pass(1);
            return time.currentMillis();
          }

          @Override
          public long monotonicNanos() {
            return time.monotonicNanos();
          }
        };
    SnowflakeGenerator generator = builder().timeSource(restless).build();
    Racing.assertUniqueAndRising(4, 20_000, generator::nextId);
    assertThat(generator.status().idsMade()).isEqualTo(80_000);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "default",
        "twitter",
        "discord",
        "instagram",
        "sonyflake",
        "cockroachdb",
        "js-safe"
      })
  void everyPresetMintsInOrderOnTheRealClock(String preset) throws Exception {
    SnowflakeLayout layout = SnowflakeLayout.presets().get(preset);
    try (SnowflakeGenerator generator =
        SnowflakeGenerator.builder().layout(layout).datacenter(0).machineId(21).build()) {
      Instant before = Instant.now();
      Racing.assertUniqueAndRising(4, 500, generator::nextId);
      long id = generator.nextIds(300)[299];
      assertThat(layout.valueOf(Role.MACHINE, id)).isEqualTo(21);
      assertThat(layout.timestampOf(id)).isBetween(before, Instant.now().plusMillis(12));
    }
  }

  @Test
  void twoTablesThatTakeTurnsEachGetEvenRemainders() {
    SnowflakeGenerator generator = builder().build();
    int each = 1024 * 40;
    long[][] tables = new long[2][each];
    for (int i = 0; i < 2 * each; i++) {
      time.pass(i % 2 == 0 ? 10 : 0);
      tables[i % 2][i / 2] = generator.nextId();
    }
    for (long[] table : tables) {
      for (int modulus : new int[] {2, 16, 1024}) {
        int[] counts = new int[modulus];
        Arrays.stream(table).forEach(id -> counts[(int) (id % modulus)]++);
        double expected = (double) each / modulus;
        double chiSquare =
            Arrays.stream(counts)
                .mapToDouble(count -> Math.pow(count - expected, 2) / expected)
                .sum();
        assertThat(chiSquare).isLessThan(modulus + 5 * Math.sqrt(2.0 * modulus));
      }
    }
  }

  @Test
  void aFixedClockGivesTheSameIdsInEveryRun() {
    TimeSource fixed = TimeSource.of(Clock.fixed(Instant.ofEpochMilli(START), ZoneOffset.UTC));
    long[] ids = builder().timeSource(fixed).build().nextIds(60_000);
    assertThat(
            LongStream.generate(builder().timeSource(fixed).build()::nextId)
                .limit(60_000)
                .toArray())
        .isEqualTo(ids);
    assertThat(ids[0]).isEqualTo(264905529753632569L);
  }

  @Test
  void theCallerFillsTheShardBits() {
    SnowflakeLayout layout = DEFAULT.withBits(41, 0, 10, 8, 4);
    SnowflakeGenerator generator = builder().layout(layout).build();
    long[] ids = {generator.nextId(15), generator.nextId(2), generator.nextId()};
    assertThat(ids).isSorted();
    assertThat(Arrays.stream(ids).mapToInt(layout::shardOf)).containsExactly(15, 2, 0);
    assertThat(layout.valueOf(Role.MACHINE, ids[0])).isEqualTo(7);
    assertThatThrownBy(() -> generator.nextId(16))
        .hasMessageContainingAll("is 16", "0 to 15", "shard-bits");
  }

  @Test
  void theLayoutsEndIsAnnouncedAndThenRefusedWithItsDate() {
    time.pass(20);
    SnowflakeLayout brief = SnowflakeLayout.of(Instant.ofEpochMilli(START), 10, 10, 2);
    try (Logs logs = new Logs()) {
      SnowflakeGenerator generator = builder().layout(brief).build();
      assertThat(logs.containing("runs out at 2026-01-01T00:00:01.024Z")).hasSize(1);
      assertThat(generator.status().warning()).contains("2026-01-01T00:00:01.024Z");
      time.pass(1023 - time.elapsedMillis());
      assertThat(brief.valueOf(Role.TIME, generator.nextId())).isEqualTo(1023);
      assertThatThrownBy(() -> Stream.generate(generator::nextId).limit(4).toList())
          .isInstanceOf(IdUnavailableException.class)
          .hasMessageContaining("ran out at 2026-01-01T00:00:01.024Z");
      assertThat(time.elapsedMillis()).isEqualTo(1023);
      assertThat(generator.status().error()).contains("ran out");
      assertThat(generator.status().idsMade()).isBetween(1L, 4L);
      assertThat(logs.containing("runs out")).hasSize(1);
    }
  }

  @Test
  void aRunningGeneratorWarnsAYearBeforeTheEnd() {
    time.step(DEFAULT.end().toEpochMilli() - START - Duration.ofDays(365).toMillis());
    try (Logs logs = new Logs()) {
      SnowflakeGenerator generator = builder().build();
      generator.nextId();
      assertThat(logs.lines).isEmpty();
      assertThat(generator.status().warning()).isNull();
      time.pass(100);
      generator.nextId();
      assertThat(logs.containing("in less than a year")).hasSize(1);
    }
  }

  @Test
  void aClockOutsideTheLayoutStopsTheStart() {
    time.pass(20);
    assertThatThrownBy(builder().layout(DEFAULT.withEpoch(Instant.ofEpochMilli(START + 1)))::build)
        .hasMessageContaining("clock shows 2026-01-01T00:00:00Z");
    assertThatThrownBy(
            builder().layout(SnowflakeLayout.of(Instant.ofEpochMilli(START - 1024), 10, 10, 2))
                ::build)
        .hasMessageContaining("to 2026-01-01T00:00:00Z");
  }

  @Test
  void settingsThatDoNotFitAreRefusedNeverWrapped() {
    assertThatThrownBy(builder().machineId(1024)::build)
        .isInstanceOf(IdConfigurationException.class)
        .hasMessageContainingAll("machine ID is 1024", "0 to 1023", "machine-bits");
    assertThatThrownBy(builder().machineId(-1)::build).hasMessageContaining("machine ID is -1");
    assertThatThrownBy(SnowflakeGenerator.builder()::build)
        .hasMessageContaining("neither a machine ID nor a store");
    assertThatThrownBy(builder().layout(SnowflakeLayout.TWITTER)::build)
        .hasMessageContaining("no datacenter is set");
    assertThatThrownBy(builder().layout(SnowflakeLayout.TWITTER).datacenter(32)::build)
        .hasMessageContaining("is 32, but must be from 0 to 31");
    assertThatThrownBy(builder().maxWait(Duration.ofMillis(-1))::build)
        .hasMessageContaining("max-wait");
    assertThatThrownBy(builder().leaseDuration(Duration.ofMillis(60))::build)
        .hasMessageContaining("is 60, but must be from 1000");
    assertThatThrownBy(
            builder()
                    .layout(DEFAULT.withTick(Duration.ofSeconds(1)))
                    .leaseDuration(Duration.ofSeconds(9))
                ::build)
        .hasMessageContaining("from 10000");
    SnowflakeGenerator.Builder leasing = SnowflakeGenerator.builder().store(new MemoryStore());
    assertThatThrownBy(leasing.leaseRange(0, 1024)::build)
        .hasMessageContainingAll("is 1024", "idgen.lease.range");
    assertThatThrownBy(leasing.leaseRange(5, 4)::build)
        .hasMessageContaining("is 5, but must be from 0 to 4");
  }

  @Test
  void aClosedGeneratorRefusesAtOnceAndCanStartAgain() {
    SnowflakeGenerator generator = builder().build();
    long first = generator.nextId();
    generator.close();
    generator.close();
    long closedAt = time.elapsedMillis();
    assertThatThrownBy(generator::nextId).hasMessageContaining("is stopped");
    assertThat(time.elapsedMillis()).isEqualTo(closedAt);
    assertThat(generator.status().machineId()).isNull();
    time.step(-60_000);
    generator.start();
    assertThat(generator.nextId()).isGreaterThan(first);
    assertThat(generator.status().idsMade()).isEqualTo(2);
  }

  @Test
  void afterARestoreTheNewTimeIsFollowedAtOnce() {
    SnowflakeGenerator generator = builder().build();
    generator.stop();
    assertThat(time.elapsedMillis()).isZero();
    time.step(86_400_000);
    generator.start();
    assertThat(millis(generator.nextId())).isEqualTo(START + 86_400_000 + 20);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 10, 500, 1_000})
  void withNoStoreASuccessorStartsAboveTheTicksThatACrashedHolderBorrowed(int tickMillis) {
    SnowflakeLayout layout =
        SnowflakeLayout.of(DEFAULT.epoch(), 41, 10, 2).withTick(Duration.ofMillis(tickMillis));
    long last = 0;
    for (int count = 1; count < 100; count++) {
      long[] ids = builder().layout(layout).build().nextIds(count);
      assertThat(ids[0]).isGreaterThan(last);
      last = ids[count - 1];
      time.pass(count % 3);
    }
  }

  @Test
  void withNoStoreTheStartWaitsTwentyMillisecondsAndTheStopDoesNot() {
    long before = time.elapsedMillis();
    SnowflakeGenerator generator = builder().build();
    assertThat(time.elapsedMillis() - before).isEqualTo(20);
    generator.nextIds(4096 * 8);
    generator.close();
    assertThat(time.elapsedMillis() - before).isEqualTo(20);
  }

  @Test
  void twoNamesOnOneMachineIdSeldomCollideAndEachIsRepeatable() {
    SnowflakeGenerator orders = builder().sequenceSalt("orders-0").build();
    SnowflakeGenerator again = builder().sequenceSalt("orders-0").build();
    SnowflakeGenerator worker = builder().sequenceSalt("worker-0").build();
    int collisions = 0;
    for (int i = 0; i < 10_000; i++) {
      time.pass(3);
      long id = orders.nextId();
      assertThat(again.nextId()).isEqualTo(id);
      collisions += worker.nextId() == id ? 1 : 0;
    }
    assertThat(collisions).as("one in 4,096 by chance").isLessThan(15);
  }
}
