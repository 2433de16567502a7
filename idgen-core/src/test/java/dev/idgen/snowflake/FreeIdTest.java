package dev.idgen.snowflake;

import static dev.idgen.snowflake.SnowflakeLayout.DEFAULT;
import static dev.idgen.testing.ManualTime.START;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.testing.MemoryStore;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which machine ID a lease takes. */
class FreeIdTest extends LeaseFixture {
  private static final SnowflakeLayout WIDE = DEFAULT.withBits(41, 0, 16, 6, 0);
  private static final Logger LOG = Logger.getLogger("dev.idgen");

  @BeforeAll
  static void leaveOutThousandsOfClaims() {
    LOG.setLevel(Level.WARNING);
  }

  @AfterAll
  static void logAgain() {
    LOG.setLevel(null);
  }

  @Test
  void unusedMachineIdsGoUpperHalfFirstAndAFullPoolIsRefused() {
    store.put(1, "released", 0, 0);
    store.put(10, "released", 0, 0);
    List<Integer> nodeIds =
        Stream.generate(
                () ->
                    started(settings -> settings.leaseRange(2, 9).preferredMachineId(10))
                        .nextMachine())
            .limit(8)
            .toList();
    assertThat(nodeIds.subList(0, 4)).containsExactlyInAnyOrder(6, 7, 8, 9);
    assertThat(nodeIds.subList(4, 8)).containsExactlyInAnyOrder(2, 3, 4, 5);
    assertThat(node(settings -> settings.leaseRange(2, 9)).lease.round())
        .hasMessageContainingAll("All 8 machine IDs from 2 to 9", "idgen.lease.range")
        .hasNoCause();
  }

  @Test
  void thePreferredMachineIdIsTakenOnlyIfFreeAndInItsDatacenter() {
    for (int preferred : new int[] {0, 1023}) {
      assertThat(started(settings -> settings.preferredMachineId(preferred)).nextMachine())
          .isEqualTo(preferred);
      assertThat(started(settings -> settings.preferredMachineId(preferred)).nextMachine())
          .isNotEqualTo(preferred);
    }
    new Node(
            DEFAULT.withBits(41, 5, 5, 12, 0),
            store,
            time,
            0,
            settings -> settings.datacenter(2).leaseRange(1, 3).preferredMachineId(1))
        .lease.round();
    assertThat(store.records).containsKey("65");
  }

  @ParameterizedTest
  @CsvSource({"false, 64", "true, 512"})
  void restartsSpreadOverABoundedSetOfHighMachineIds(boolean forgetful, int bound) {
    store.forgetful = forgetful;
    Set<Integer> used = new HashSet<>();
    for (int i = 0; i < 2_000; i++) {
      Node node = new Node(WIDE, store, time, i, settings -> settings);
      beat(node, 4);
      used.add(node.nextMachine());
      node.lease.release();
    }
    assertThat(used).hasSizeBetween(bound * 9 / 10, bound).allMatch(id -> id >= 65_536 - bound);
    assertThat(store.records.keySet())
        .filteredOn(key -> !key.startsWith("h"))
        .hasSize(used.size() + 1);
    assertThat(store.records)
        .as("with one history each")
        .hasSizeLessThanOrEqualTo(2 * used.size() + 1);
    assertThat(store.lists).hasValue(0);
  }

  @Test
  void crashesDoNotUseUpThePool() {
    for (int i = 0; i < 2_000; i++) {
      assertThat(started(settings -> settings).nextMachine()).isGreaterThanOrEqualTo(512);
      time.pass(HOUR);
    }
    assertThat(store.lists).hasValue(0);
  }

  @ParameterizedTest
  @ValueSource(ints = {1_024, 16_384})
  void aClaimCostsAFewRequestsAndNoListWhileThePoolHasRoom(int holders) {
    for (int i = 0; i < holders; i++) {
      int before = store.calls.get();
      new Node(WIDE, store, time, i, settings -> settings).lease.round();
      assertThat(store.calls.get() - before).isLessThan(32);
    }
    assertThat(store.records).hasSize(holders + 1);
    assertThat(store.lists).hasValue(0);
  }

  @Test
  void everyMachineIdIsFoundAndACrashedHoldersIsTakenLast() {
    store.put(1_023, "leased", 0, START - 1);
    store.put(1_000, "leased", 0, START - HOUR);
    List<Integer> taken =
        Stream.generate(() -> started(settings -> settings).nextMachine()).limit(1_024).toList();

    assertThat(taken).doesNotHaveDuplicates().endsWith(1_000, 1_023);
    assertThat(taken.subList(0, 256)).allMatch(id -> id >= 512);
    assertThat(store.lists).hasValueLessThan(40);
  }

  @Test
  void afterARestoreNewcomersAvoidTheMachineIdOfAHolderThatIsCutOff() {
    store.forgetful = true;
    Node holder = started(settings -> settings);
    Map<String, String> backup = Map.copyOf(store.records);
    beat(holder, 720);
    for (int i = 0; i < 2_000; i++) {
      store.records.clear();
      store.records.putAll(backup);
      node(settings -> settings).lease.round();
      assertThat(store.records).containsAllEntriesOf(backup).hasSize(backup.size() + 1);
    }
  }

  @Test
  void aLostRaceMovesOnToAWiderChoice() {
    store =
        new MemoryStore() {
          @Override
          public boolean compareAndSet(String key, String expected, String value) throws Exception {
            return (key.equals("layout") || writes.getAndIncrement() > 1)
                && super.compareAndSet(key, expected, value);
          }
        };
    Set<Integer> secondChoices = new HashSet<>();
    for (int i = 0; i < 50; i++) {
      store.records.clear();
      store.writes.set(0);
      Node node = node(settings -> settings);
      beat(node, 2);
      secondChoices.add(node.nextMachine());
    }
    assertThat(secondChoices).allMatch(id -> id >= 512).anyMatch(id -> id < 1_024 - 64);
  }

  @Test
  void aKilledHoldersMachineIdComesBackWhenItsWindowEnds() {
    started(settings -> settings.leaseRange(0, 0));
    time.pass(59_999);
    Node next = node(settings -> settings.leaseRange(0, 0));
    assertThat(next.lease.round()).isNotNull();
    time.pass(1);
    assertThat(next.lease.round()).isNull();
    assertThat(next.nextMillis()).isEqualTo(START + 60_000);
  }

  @Test
  void aReservationOutlivesReleaseWhenTheClockGoesBack() {
    Node first = onMachineFive();
    long last = first.sequencer.next();
    first.lease.release();
    time.step(-HOUR);
    Node idle = onMachineFive();
    idle.lease.release();
    Node onlyChoice = started(settings -> settings.leaseRange(5, 5));
    assertThat(onlyChoice.sequencer.next()).isGreaterThan(last);
    assertThat(time.elapsedMillis()).isZero();
    onlyChoice.lease.release();
    assertThat(started(settings -> settings.leaseRange(4, 5)).nextMachine()).isEqualTo(4);
    time.step(-24 * HOUR);
    assertThat(node(settings -> settings.leaseRange(5, 5)).lease.round())
        .hasMessageContaining("taken");
  }
}
