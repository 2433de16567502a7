package dev.idgen.snowflake;

import static dev.idgen.snowflake.SnowflakeLayout.DEFAULT;
import static dev.idgen.testing.ManualTime.START;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Which machine ID a lease takes. */
class FreeIdTest extends LeaseFixture {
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

  @Test
  void twoThousandRestartsUseOneMachineId() {
    for (int i = 0; i < 2_000; i++) {
      Node node = started(settings -> settings);
      node.sequencer.next();
      node.lease.release();
    }
    assertThat(store.records).hasSize(2);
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
