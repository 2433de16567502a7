package dev.idgen.snowflake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.idgen.testing.Logs;
import dev.idgen.testing.ManualTime;
import dev.idgen.testing.MemoryStore;
import java.lang.ref.WeakReference;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Two generators on one machine ID in one JVM are allowed, with one warning. */
class SharedMachineIdTest {
  private static final AtomicInteger EPOCHS = new AtomicInteger();

  /** A layout that no other test's generators have. */
  private final SnowflakeLayout layout = newLayout();

  @AutoClose private final Logs logs = new Logs();

  private static SnowflakeLayout newLayout() {
    return SnowflakeLayout.DEFAULT.withEpoch(
        Instant.parse("2023-03-03T00:00:00Z").plusSeconds(EPOCHS.incrementAndGet()));
  }

  private SnowflakeGenerator.Builder builder() {
    return SnowflakeGenerator.builder().layout(layout).timeSource(new ManualTime());
  }

  private List<String> warnings() {
    return logs.containing("WARNING Another SnowflakeGenerator");
  }

  @Test
  void aSecondGeneratorOnALeasedMachineIdWorksAndWarnsWithTheRemedy() {
    try (SnowflakeGenerator bean = builder().store(new MemoryStore()).build();
        SnowflakeGenerator byHand = builder().machineId(bean.status().machineId()).build()) {
      assertThat(byHand.nextId()).isPositive();
      assertThat(warnings())
          .singleElement()
          .asString()
          .contains("machine ID " + bean.status().machineId(), "duplicate", "Share one");
    }
  }

  @Test
  void aGeneratorForEachCallWarnsOnceEvenAfterGarbageCollection() {
    for (int i = 0; i < 3; i++) {
      WeakReference<?> dropped = new WeakReference<>(builder().machineId(7).build());
      await()
          .until(
              () -> {
                System.gc();
                return dropped.get() == null;
              });
    }
    assertThat(warnings()).hasSize(1);
  }

  @Test
  void aSuccessorAnotherMachineIdOrAnotherLayoutGivesNoWarning() {
    builder().machineId(7).build().close();
    try (SnowflakeGenerator successor = builder().machineId(7).build();
        SnowflakeGenerator neighbour = builder().machineId(8).build();
        SnowflakeGenerator foreign = builder().layout(newLayout()).machineId(7).build()) {
      successor.stop();
      successor.start();
      assertThat(neighbour.nextId()).isNotEqualTo(foreign.nextId());
      assertThat(warnings()).isEmpty();
    }
  }

  @Test
  void leasesFromSeparateNamespacesMayCoincide() {
    try (SnowflakeGenerator one = builder().store(new MemoryStore()).leaseRange(7, 7).build();
        SnowflakeGenerator other = builder().store(new MemoryStore()).leaseRange(7, 7).build()) {
      assertThat(one.status().machineId()).isEqualTo(other.status().machineId());
      assertThat(warnings()).isEmpty();
    }
  }
}
