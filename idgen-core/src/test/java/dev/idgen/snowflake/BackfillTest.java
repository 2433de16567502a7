package dev.idgen.snowflake;

import static dev.idgen.snowflake.SnowflakeLayout.DEFAULT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.idgen.IdConfigurationException;
import dev.idgen.IdUnavailableException;
import dev.idgen.TimeSource;
import dev.idgen.lease.internal.BackfillLease;
import dev.idgen.snowflake.SnowflakeLayout.Role;
import dev.idgen.testing.MemoryStore;
import dev.idgen.testing.Racing;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BackfillTest extends LeaseFixture {
  private static final Instant PAST = Instant.parse("2025-03-01T00:00:00Z");

  private final List<SnowflakeGenerator> generators = new ArrayList<>();

  @AfterEach
  void stop() {
    generators.forEach(SnowflakeGenerator::close);
  }

  private SnowflakeGenerator.Builder builder() {
    return SnowflakeGenerator.builder().store(store).timeSource(time).datacenter(0);
  }

  private SnowflakeGenerator start(SnowflakeGenerator.Builder builder) {
    generators.add(builder.build());
    return generators.get(generators.size() - 1);
  }

  /** Opens a backfill with no generator, whose heartbeat would share the store and the clock. */
  private Backfill open(SnowflakeLayout layout, int lowest, int highest) {
    return new Backfill(
        layout,
        new BackfillLease(store, builder().layout(layout).terms(), lowest, highest, time),
        time,
        () -> {});
  }

  private Instant now() {
    return Instant.ofEpochMilli(time.currentMillis());
  }

  private static int machineOf(long id) {
    return (int) DEFAULT.valueOf(Role.MACHINE, id);
  }

  private static void assertDistinct(long[] ids) {
    long[] sorted = ids.clone();
    Arrays.sort(sorted);
    for (int i = 1; i < sorted.length; i++) {
      if (sorted[i] == sorted[i - 1]) {
        throw new AssertionError("The ID " + sorted[i] + " was generated twice");
      }
    }
  }

  static Collection<SnowflakeLayout> layouts() {
    List<SnowflakeLayout> layouts = new ArrayList<>(SnowflakeLayout.presets().values());
    layouts.add(DEFAULT.withBits(41, 0, 2, 20, 0));
    layouts.add(DEFAULT.withTick(Duration.ofSeconds(1)).withBits(32, 0, 10, 9, 3));
    return layouts;
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void unsortedInstantsGetDistinctIdsOfTheirTick(SnowflakeLayout layout) {
    Random random = new Random(16);
    long[] ids = new long[2_000];
    int carried = 0;
    try (Backfill backfill = start(builder().layout(layout)).backfill()) {
      for (int i = 0; i < ids.length; i++) {
        Instant instant =
            i == 0
                ? layout.epoch()
                : PAST.plusNanos(random.nextLong(Duration.ofDays(99).toNanos()));
        ids[i] = backfill.idAt(instant);
        carried += ids[i] > layout.highest(instant) ? 1 : 0;
        assertThat(ids[i])
            .isBetween(
                layout.lowest(instant),
                layout.highest(instant.plus(layout.tick().multipliedBy(3))));
        assertThat(layout.valueOf(Role.SHARD, ids[i])).isZero();
      }
    }
    assertDistinct(ids);
    // With no sequence field, two ticks that share a counter cannot both have an ID.
    assertThat(carried).isLessThanOrEqualTo(layout.bits(Role.SEQUENCE) == 0 ? 9 : 0);
  }

  @Test
  void aMillionRowsOfOneInstantFillTheFollowingTicksWhateverComesBetween() throws Exception {
    long[] ids;
    try (Backfill backfill = open(DEFAULT, 0, 1023)) {
      ids =
          Racing.run(
                  4,
                  () ->
                      LongStream.range(0, 275_000)
                          .map(i -> backfill.idAt(i % 11 == 0 ? PAST.plusMillis(i % 200) : PAST))
                          .toArray())
              .stream()
              .flatMapToLong(LongStream::of)
              .toArray();
    }

    assertDistinct(ids);
    assertThat(DEFAULT.timestampOf(LongStream.of(ids).min().orElseThrow())).isEqualTo(PAST);
    assertThat(DEFAULT.timestampOf(LongStream.of(ids).max().orElseThrow()))
        .isBetween(PAST.plusMillis(268), PAST.plusMillis(272));
  }

  @Test
  void idsModuloNAreEvenWithOneRowInEachSecond() {
    try (Backfill backfill = open(DEFAULT, 0, 1023)) {
      long[] ids =
          LongStream.range(0, 64_000).map(i -> backfill.idAt(PAST.plusSeconds(i))).toArray();
      for (int n : new int[] {2, 3, 10, 16, 64}) {
        int[] buckets = new int[n];
        LongStream.of(ids).forEach(id -> buckets[(int) (id % n)]++);
        assertThat(Arrays.stream(buckets).map(count -> count * n).boxed())
            .allSatisfy(scaled -> assertThat(scaled).isBetween(48_000, 80_000));
      }
    }
  }

  @Test
  void memoryIsFixedAndARunPastTheCapacityIsRejected() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    SnowflakeLayout layout = SnowflakeLayout.COCKROACHDB;
    long[] ids = new long[1 << 22];
    long before = threads.getCurrentThreadAllocatedBytes();
    try (Backfill backfill = open(layout, 0, 1023)) {
      Arrays.setAll(ids, i -> backfill.idAt(PAST));

      assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(32_000_000);
      assertThatThrownBy(() -> backfill.idAt(PAST))
          .isInstanceOf(IdUnavailableException.class)
          .hasMessageContainingAll("capacity of 4194304 IDs", "backfill() again");
    }
    assertDistinct(ids);
    assertThat(new TickCounters(12, 0).capacity()).isEqualTo(17_179_869_184L);
  }

  @Test
  void eachBackfillTakesAMachineIdWithNoPastUntilThereIsNone() {
    store.put(1, "released", 1, 2);
    store.put(2, "leased", 1, 2);
    SnowflakeGenerator pinned = start(builder().machineId(3).leaseRange(1, 6));
    Backfill crashed = pinned.backfill();
    List<Integer> machines = new ArrayList<>(List.of(machineOf(crashed.idAt(PAST))));
    time.pass(Duration.ofDays(2).toMillis());
    for (int i = 0; i < 2; i++) {
      try (Backfill backfill = pinned.backfill()) {
        machines.add(machineOf(backfill.idAt(PAST)));
      }
    }

    assertThat(machines).containsExactlyInAnyOrder(4, 5, 6);
    assertThatThrownBy(pinned::backfill)
        .isInstanceOf(IdUnavailableException.class)
        .hasMessageContainingAll("never been used", "from 1 to 6", "idgen.lease.range");
  }

  @Test
  void itStaysInItsDatacenterAndAwayFromOrdinalsAndLeases() {
    SnowflakeLayout layout = SnowflakeLayout.TWITTER;
    try (Backfill backfill = start(builder().layout(layout).datacenter(3)).backfill()) {
      long id = backfill.idAt(PAST);

      assertThat(layout.valueOf(Role.DATACENTER, id)).isEqualTo(3);
      assertThat(layout.valueOf(Role.MACHINE, id)).isBetween(8L, 15L);
    }
  }

  @Test
  void ofTwoBackfillsThatRaceForAMachineIdOneMovesOn() {
    List<Long> ids = new ArrayList<>();
    store =
        new MemoryStore() {
          boolean raced;

          @Override
          public boolean compareAndSet(String key, String expected, String value) throws Exception {
            if (!raced && !key.equals("layout")) {
              raced = true;
              ids.add(open(DEFAULT, 0, 1).idAt(PAST));
            }
            return super.compareAndSet(key, expected, value);
          }
        };

    long slower = open(DEFAULT, 0, 1).idAt(PAST);

    assertThat(List.of(machineOf(ids.get(0)), machineOf(slower))).containsExactly(0, 1);
  }

  @Test
  void theNextHolderStartsAboveAllThatABackfillCarriedIntoTheFuture() {
    SnowflakeLayout layout = SnowflakeLayout.JS_SAFE;
    List<Long> ids = new ArrayList<>();
    try (Backfill backfill = open(layout, 5, 5)) {
      time.pass(Duration.ofHours(3).toMillis());
      Instant now = now();
      assertThatThrownBy(
              () -> LongStream.range(0, 200_000).forEach(i -> ids.add(backfill.idAt(now))))
          .hasMessageContaining("too far in the future");
    }

    assertThat(ids).hasSizeGreaterThan(120_000);
    long first = start(builder().layout(layout).leaseRange(5, 5)).nextId();
    assertThat(first).isGreaterThan(ids.stream().max(Long::compare).orElseThrow());
  }

  @Test
  void afterANodeTakesOverItKeepsThePastAndMovesOnForThePresent() {
    try (Backfill backfill = open(DEFAULT, 0, 1)) {
      time.pass(Duration.ofHours(2).toMillis());
      store.put(0, "leased", time.currentMillis(), time.currentMillis() + 60_000);
      String successor = store.records.get("0");

      assertThat(machineOf(backfill.idAt(PAST))).isZero();
      assertThat(machineOf(backfill.idAt(now()))).isEqualTo(1);
      assertThat(store.records).containsEntry("0", successor);
    }
  }

  @Test
  void duringAnOutageItServesThePastButNotTheTimeSinceItsLastWrite() {
    try (Backfill backfill = open(DEFAULT, 0, 0)) {
      store.down = true;
      time.pass(1_000);

      assertThat(DEFAULT.timestampOf(backfill.idAt(PAST))).isEqualTo(PAST);
      assertThatThrownBy(() -> backfill.idAt(now()))
          .isInstanceOf(IdUnavailableException.class)
          .hasMessageContaining("connection refused");
      store.down = false;
      assertThat(DEFAULT.timestampOf(backfill.idAt(now()))).isEqualTo(now());
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRunningHolderWhoseRecordWasLostKeepsItsPast(boolean pinned) {
    store.forgetful = true;
    Node holder = started(settings -> pinned ? settings.machineId(0) : settings.leaseRange(0, 0));
    store.records.clear();
    TimeSource withHeartbeats = time.sleepingBy(nanos -> beat(holder, (int) (nanos / 500_000_000)));

    try (Backfill backfill =
        new Backfill(
            DEFAULT,
            new BackfillLease(store, builder().terms(), 0, 1, withHeartbeats),
            time,
            () -> {})) {
      assertThat(machineOf(backfill.idAt(PAST))).isEqualTo(1);
      assertThat(holder.nextMachine()).isZero();
    }
  }

  @Test
  void itsIdsAreAttributedToIt() {
    SnowflakeGenerator generator = start(builder().holder("importer"));
    try (Backfill backfill = generator.backfill()) {
      assertThat(generator.mintedBy(backfill.idAt(PAST))).contains("importer/backfill");
    }
  }

  @Test
  void closingRestoresALostRecord() {
    Backfill backfill = open(DEFAULT, 0, 0);
    store.records.clear();
    backfill.close();

    assertThat(store.records.get("0")).contains("state=released", "/backfill");
    assertThatThrownBy(() -> backfill.idAt(PAST)).hasMessageContaining("closed");
  }

  @Test
  void anInstantBeforeTheEpochOrInTheFutureIsRejected() {
    try (Backfill backfill = open(DEFAULT, 0, 0)) {
      assertThat(DEFAULT.timestampOf(backfill.idAt(now().plusNanos(999_999)))).isEqualTo(now());
      for (Instant early : List.of(DEFAULT.epoch().minusNanos(1), Instant.MIN)) {
        assertThatThrownBy(() -> backfill.idAt(early))
            .isInstanceOf(IdConfigurationException.class)
            .hasMessageContaining(early + " is before the epoch, 2024-01-01T00:00:00Z");
      }
      for (Instant late : List.of(now().plusMillis(1), Instant.MAX)) {
        assertThatThrownBy(() -> backfill.idAt(late))
            .isInstanceOf(IdConfigurationException.class)
            .hasMessageContaining(late + " is in the future");
      }
    }
  }

  @Test
  void itNeedsARunningGeneratorWithAStore() {
    assertThatThrownBy(start(SnowflakeGenerator.builder().machineId(1))::backfill)
        .isInstanceOf(IdConfigurationException.class)
        .hasMessageContaining("idgen.lease.store");

    SnowflakeGenerator stopped = start(builder());
    stopped.stop();
    assertThatThrownBy(stopped::backfill).hasMessageContaining("stopped");
  }

  @Test
  void closingABackfillDisconnectsTheStoreOnlyIfItsGeneratorHasStopped() {
    SnowflakeGenerator generator = start(builder());
    generator.backfill().close();
    assertThat(store.disconnects).hasValue(0);

    Backfill outliving = generator.backfill();
    generator.stop();
    assertThat(store.disconnects).hasValue(1);
    outliving.close();
    assertThat(store.disconnects).hasValue(2);
  }
}
