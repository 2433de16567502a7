package dev.idgen.snowflake;

import static dev.idgen.snowflake.SnowflakeLayout.DEFAULT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a lease keeps in its store. */
class LeaseFormatTest extends LeaseFixture {
  @Test
  void theStoredFormatIsVersionOne() {
    Node node =
        started(settings -> settings.preferredMachineId(5).holder("orders-5\n" + "x".repeat(200)));
    String holder = " holder=orders-5_" + "x".repeat(91);
    assertThat(store.records)
        .containsOnly(
            entry(
                "layout",
                "v=1 epoch=2024-01-01T00:00:00Z tick=1000us time=41@22 machine=10@12"
                    + " sequence=12@0"),
            entry(
                "5",
                "v=1 state=leased token=e220a8397b1dcdaf since=1767225600000 until=1767225660000"
                    + holder));
    node.sequencer.next();
    node.lease.release();
    assertThat(store.records.get("5"))
        .isEqualTo(
            "v=1 state=released token=e220a8397b1dcdaf since=1767225600000 until=1767225600001"
                + holder);
  }

  @Test
  void aRecordOfALaterVersionIsLeftAlone() {
    String later = "v=2 state=released token=a since=1 until=2 holder=x";
    store.records.put("4", later);
    store.records.put("epoch2", "something new");
    Node node = started(settings -> settings.leaseRange(4, 5).preferredMachineId(4));
    assertThat(node.nextMachine()).isEqualTo(5);
    assertThat(node(settings -> settings.machineId(4)).lease.round())
        .hasMessageContaining("cannot read");
    store.records.put("5", later);
    beat(node, 30);
    node.lease.release();
    assertThat(store.records).contains(entry("4", later), entry("5", later));
    assertThat(node.lease.isOpen()).isFalse();
  }

  @Test
  void anotherLayoutIsRefusedEvenWhenNoLeaseIsLive() {
    onMachineFive().lease.release();
    for (SnowflakeLayout other :
        List.of(
            DEFAULT.withBits(41, 0, 12, 10, 0),
            DEFAULT.withEpoch(Instant.parse("2025-01-01T00:00:00Z")),
            DEFAULT.withTick(Duration.ofMillis(10)))) {
      assertThat(new Node(other, store, time, 0, settings -> settings).lease.round())
          .hasNoCause()
          .hasMessageContainingAll(
              new Bits(DEFAULT).fingerprint(),
              new Bits(other).fingerprint(),
              "Changing the layout");
    }
  }
}
