package dev.idgen.snowflake;

import static dev.idgen.snowflake.SnowflakeLayout.DEFAULT;
import static dev.idgen.snowflake.SnowflakeLayout.TWITTER;
import static dev.idgen.testing.ManualTime.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdUnavailableException;
import dev.idgen.testing.ManualTime;
import dev.idgen.testing.MemoryStore;
import java.time.Instant;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

/** Who holds which machine ID, and how many are free. */
class FleetTest {
  private final MemoryStore store = new MemoryStore();
  private final SnowflakeGenerator.Builder builder =
      SnowflakeGenerator.builder().store(store).timeSource(new ManualTime());

  @Test
  void aGeneratorSeesAllLiveHoldersAndWhatIsFreeInItsOwnRange() {
    store.put(1, "leased", START - 5, START + 1);
    store.put(33, "pinned", START - 5, START + 8_000);
    store.put(34, "pinned", 0, START);
    store.put(35, "leased", 0, START);
    store.put(36, "released", 0, START + 9_000);
    store.records.put("37", "v=2 later");
    try (SnowflakeGenerator generator =
        builder
            .layout(TWITTER)
            .datacenter(1)
            .leaseRange(0, 9)
            .preferredMachineId(0)
            .holder("me")
            .build()) {
      Fleet fleet = generator.fleet();

      assertThat(fleet.holders())
          .containsExactly(
              new Fleet.Holder(1, 0, "rival", Fleet.State.LEASED, at(-5), at(1)),
              new Fleet.Holder(0, 1, "me", Fleet.State.LEASED, at(0), at(60_000)),
              new Fleet.Holder(1, 1, "rival", Fleet.State.PINNED, at(-5), at(8_000)));
      assertThat(fleet.free()).isEqualTo(10 - 4);
    }
  }

  private static Instant at(long millis) {
    return Instant.ofEpochMilli(START + millis);
  }

  @Test
  void aProgramReadsAThousandHoldersWithOneListAndNoLease() {
    for (int nodeId = 0; nodeId < 1_000; nodeId++) {
      store.put(nodeId, "leased", 0, System.currentTimeMillis() + 3_600_000);
    }
    Fleet fleet = Fleet.read(store, TWITTER);

    assertThat(fleet.holders()).hasSize(1_000);
    assertThat(fleet.free()).isEqualTo(24);
    assertThat(store.calls).hasValue(1);
    assertThat(store.disconnects).as("no connection is left open").hasValue(1);
  }

  @Test
  void eachFailureIsExplained() {
    SnowflakeGenerator generator = builder.build();
    assertThatThrownBy(() -> Fleet.read(store, TWITTER))
        .isInstanceOf(IdConfigurationException.class)
        .hasMessageContainingAll("epoch=2024", "epoch=2010", "Pass the layout");
    store.down = true;
    assertThatThrownBy(() -> Fleet.read(store, DEFAULT))
        .isInstanceOf(IdUnavailableException.class)
        .hasMessageContaining("connection refused");
    store.down = false;
    generator.close();
    assertThatThrownBy(generator::fleet).hasMessageContaining("is stopped");
    assertThat(generator.freeMachineIds()).isEmpty();
    try (SnowflakeGenerator alone = SnowflakeGenerator.builder().machineId(5).build()) {
      assertThatThrownBy(alone::fleet).hasMessageContaining("has none");
      assertThat(alone.freeMachineIds()).isEmpty();
    }
  }

  @Test
  void theFreeCountIsMadeInTheBackgroundOnceItIsWanted() {
    try (SnowflakeGenerator generator = builder.leaseRange(0, 31).build()) {
      assertThat(store.lists).hasValue(0);
      await().until(generator::freeMachineIds, OptionalInt.of(31)::equals);
      int calls = store.calls.get();
      for (int i = 0; i < 100; i++) {
        assertThat(generator.freeMachineIds()).hasValue(31);
      }
      assertThat(store.calls).hasValue(calls);
      generator.stop();
      assertThat(generator.freeMachineIds()).isEmpty();
      generator.start();
      await().until(generator::freeMachineIds, OptionalInt.of(31)::equals);
    }
  }
}
