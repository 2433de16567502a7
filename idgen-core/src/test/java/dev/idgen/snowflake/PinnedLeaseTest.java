package dev.idgen.snowflake;

import static dev.idgen.testing.ManualTime.START;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The lease protocol for a pinned machine ID. */
class PinnedLeaseTest extends LeaseFixture {

  private Node pinned() {
    return node(settings -> settings.machineId(5).holder("orders-5"));
  }

  @Test
  void aRestartAfterACrashWatchesTheRecordAndStartsAboveIt() {
    Node crashed = started(settings -> settings.machineId(5));
    beat(crashed, 4);
    assertThat(store.until(5)).isEqualTo(time.currentMillis() + 8_000);
    time.step(-15_000);
    Node next = pinned();
    beat(next, 6);
    assertThat(next.lease.isClaimed()).isFalse();
    beat(next, 1);
    assertThat(next.nextMillis()).isEqualTo(START + 10_000);
  }

  @Test
  void aRecordThatIsRenewedIsRejectedEvenWhenItsHoldersTimeStandsStill() {
    Node live = pinned();
    live.lease.round();
    time.step(-HOUR);
    Node twin = pinned();
    assertThat(twin.lease.round()).isNull();
    beat(live, 2);
    assertThat(twin.lease.round())
        .hasMessageContainingAll("in use by orders-5", "idgen.machine-id.offset")
        .hasNoCause();
    live.lease.release();
    assertThat(twin.lease.round()).isNull();
    assertThat(twin.nextMachine()).isEqualTo(5);
  }

  @Test
  void aLiveLeaseOrAReservationOverADayAheadIsRefused() {
    store.put(5, "leased", START, START + 1);
    assertThat(pinned().lease.round()).hasMessageContaining("leased to rival");
    store.put(5, "released", START, START + 24 * HOUR + 1);
    assertThat(pinned().lease.round())
        .hasMessageContainingAll("over a day ahead", "deleting record 5");
    store.put(5, "released", START, START + 24 * HOUR);
    assertThat(pinned().lease.round()).isNull();
    store.put(5, "leased", 0, START);
    assertThat(pinned().lease.round()).isNull();
  }

  @Test
  void aLeaseTakesItOnlyAfterItsRelease() {
    Node pinned = started(settings -> settings.machineId(5));
    time.pass(HOUR);
    assertThat(node(settings -> settings.leaseRange(5, 5)).lease.round())
        .hasMessageContaining("taken");
    pinned.lease.release();
    assertThat(onMachineFive().nextMachine()).isEqualTo(5);
  }

  @Test
  void itGeneratesPastItsReservationOnlyWhileTheStoreIsUnreachable() {
    Node node = started(settings -> settings.machineId(5));
    time.pass(9_000);
    store.down = true;
    beat(node, 1);
    assertThat(node.status().error()).isNotNull();
    for (int i = 0; i < 100; i++) {
      beat(node, 1);
      assertThat(node.nextMillis()).isEqualTo(time.currentMillis());
    }
  }

  @Test
  void aPinnedRecordIsWrittenOnceASecond() {
    Node node = started(settings -> settings.machineId(5));
    beat(node, 10);
    store.calls.set(0);
    beat(node, 20);

    assertThat(store.calls).as("a read and a write each time").hasValue(2 * 10);
  }

  @Test
  void itsIdsAreRepeatableOnAFixedClock() {
    Node first = started(settings -> settings.machineId(5));
    store.records.clear();
    Node second = started(settings -> settings.machineId(5));

    assertThat(second.sequencer.next()).isEqualTo(first.sequencer.next());
  }
}
