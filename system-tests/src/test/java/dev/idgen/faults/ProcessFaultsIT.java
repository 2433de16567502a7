package dev.idgen.faults;

import static dev.idgen.faults.Store.Kind.POSTGRESQL;
import static dev.idgen.faults.Store.Kind.REDIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.servers.Cable;
import dev.idgen.snowflake.SnowflakeLayout;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Crashes, pauses, wrong clocks and wrong deployments. */
class ProcessFaultsIT extends Fight {
  private static final String TWO_NUMBERS = "idgen.lease.range=0-1";

  @Test
  void aPinnedNumberIsKilledAndRestartedWithItsClockBehind() throws Exception {
    List<String> store = store(REDIS).settings();
    Worker killed = worker(store, "idgen.machine-id.value=1").started();
    killed.awaitMoreIds(5_000);
    killed.kill();
    Worker restarted = worker(store, "idgen.machine-id.value=1").withClock(-HOUR).started();
    restarted.awaitMoreIds(5_000);

    assertThat(restarted.ids()[0]).isGreaterThan(killed.lastId());
    assertThat(restarted.failures()).isEmpty();
  }

  @Test
  void aLeaseHolderIsKilledAndRestartedWithItsClockBehind() throws Exception {
    List<String> store = store(POSTGRESQL).settings();
    worker(store, TWO_NUMBERS).started();
    Worker killed = worker(store, TWO_NUMBERS, SHORT_LEASE).started();
    killed.kill();
    Worker restarted = startedAtLast(worker(store, TWO_NUMBERS).withClock(-5_000));

    assertThat(restarted.machineId()).isEqualTo(killed.machineId());
    assertThat(restarted.ids()[0]).isGreaterThan(killed.lastId());
  }

  @Test
  void aHolderIsPausedPastItsLeaseWhileAnotherTakesOver() throws Exception {
    List<String> store = store(REDIS).settings();
    Worker other = worker(store, TWO_NUMBERS).started();
    Worker paused = worker(store, TWO_NUMBERS, SHORT_LEASE).started();
    paused.pause();
    Worker successor = startedAtLast(worker(store, TWO_NUMBERS));
    assertThat(successor.machineId()).isEqualTo(paused.machineId());

    paused.resume();
    paused.awaitRefusal("Stop a holder");
    other.terminate();
    paused.awaitRecovery();

    assertThat(paused.machineId()).isEqualTo(other.machineId());
    assertThat(successor.failures()).isEmpty();
  }

  /** Redis stays silent for longer than a command's timeout; the database takes 2 s to wake. */
  @ParameterizedTest
  @EnumSource(names = {"REDIS", "POSTGRESQL"})
  void aHolderIsFrozenPastItsLeaseAndItsStoreIsNotReady(Store.Kind kind) throws Exception {
    Store store = store(kind);
    Cable cable = closing(new Cable(store.server().port));
    Worker frozen = worker(store.settingsFor().apply(cable.port), SHORT_LEASE).started();
    frozen.pause();
    Instant pastTheLease = Instant.now().plusSeconds(8);
    Runnable repair;
    if (kind == REDIS) {
      cable.cut();
      repair = cable::mend;
    } else {
      store.server().kill();
      repair = store.server()::start;
    }
    awaitTime(pastTheLease);
    frozen.resume();
    awaitTime(pastTheLease.plusSeconds(kind == REDIS ? 6 : 2));
    repair.run();
    frozen.awaitMoreIds(1_000);

    assertThat(frozen.failures()).isEmpty();
    assertThat(timeOf(frozen)).isAfter(pastTheLease);
  }

  @Test
  void theClockStepsBothWays() throws Exception {
    List<String> store = store(REDIS).settings();
    worker(store, TWO_NUMBERS).started();
    Worker stepped = worker(store, TWO_NUMBERS).withClock(0).started();
    for (long offset : new long[] {-5, 0, 5, 0, -2_000, 0, 2_000, 0, -HOUR, 0, HOUR, 0}) {
      stepped.setClockOffset(offset);
      stepped.awaitMoreIds(2_000);
    }
    assertThat(timeOf(stepped))
        .as("a step that did not last")
        .isBefore(Instant.now().plusSeconds(10));
    stepped.setClockOffset(HOUR);
    Worker.soon().until(() -> timeOf(stepped).isAfter(Instant.now().plusSeconds(3_000)));
    stepped.setClockOffset(0);
    stepped.awaitMoreIds(10_000);

    assertThat(stepped.failures()).isEmpty();
    assertThat(stepped.log()).contains("stepped back", "stepped forward").doesNotContain("DOWN");
  }

  private static void awaitTime(Instant time) {
    Worker.soon().until(() -> Instant.now().isAfter(time));
  }

  private static Instant timeOf(Worker worker) {
    return SnowflakeLayout.DEFAULT.timestampOf(worker.lastId());
  }

  @Test
  void aNewcomerWhoseClockIsAheadTakesALiveNumber() throws Exception {
    List<String> store = store(POSTGRESQL).settings();
    Worker holder = worker(store, TWO_NUMBERS, SHORT_LEASE, "POD_INDEX=0").started();
    Worker newcomer = worker(store, "idgen.lease.range=0-0").withClock(HOUR).started();
    Worker.soon().until(() -> holder.machineId() == 1);

    assertThat(newcomer.machineId()).isZero();
    assertThat(holder.failures()).isEmpty();
  }

  @Test
  void twoPodsHaveOneOrdinal() throws Exception {
    List<String> store = store(POSTGRESQL).settings();
    String[] pod = {"idgen.machine-id.source=statefulset", "POD_NAME=orders-1"};
    Worker first = worker(store, pod).started();

    assertThatThrownBy(worker(store, pod)::start).hasMessageContaining("is in use by app@orders-1");
    first.awaitMoreIds(1_000);
    assertThat(first.failures()).isEmpty();
  }

  @Test
  void twoStatefulSetsShareAStore() throws Exception {
    List<String> store = store(REDIS).settings();
    Worker orders = worker(store, TWO_NUMBERS, "POD_NAME=orders-0", "POD_INDEX=0").started();
    Worker billing = worker(store, TWO_NUMBERS, "POD_NAME=billing-0", "POD_INDEX=0").started();
    billing.awaitMoreIds(5_000);

    assertThat(List.of(orders.machineId(), billing.machineId())).containsExactly(0L, 1L);
  }

  /** With its clock behind, the successor starts at the very first tick that it may use. */
  @ParameterizedTest
  @ValueSource(strings = {"1ms", "10ms"})
  void aNumberIsHandedOverBetweenTwoTicks(String tick) throws Exception {
    List<String> store = store(POSTGRESQL).settings();
    String[] settings = {"idgen.lease.range=0-0", "idgen.snowflake.tick=" + tick};
    Worker first = worker(store, settings).started();
    first.tell("stop");
    Worker.soon().until(() -> first.log().contains("\nStopped"));
    Worker second = worker(store, settings).withClock(-HOUR).started();

    assertThat(tick(second.ids()[0])).isEqualTo(tick(first.lastId()) + 1);
  }

  @Test
  void aCrashLoopUsesItsNumbersAgain() throws Exception {
    List<String> store = store(POSTGRESQL).settings();
    Worker steady = worker(store, "idgen.lease.range=0-2").started();
    for (int crash = 0; crash < 5; crash++) {
      Worker crashing = startedAtLast(worker(store, "idgen.lease.range=0-2", SHORT_LEASE));
      crashing.kill();
      assertThat(crashing.machineId()).isNotEqualTo(steady.machineId());
    }
    assertThat(steady.failures()).isEmpty();
  }

  @Test
  void theConnectionPoolIsExhausted() throws Exception {
    String otherPool = "spring.datasource.type=" + WorkerApp.OtherPool.class.getName();
    Worker worker =
        worker(store(POSTGRESQL).settings(), TWO_NUMBERS, "idgen.lease.duration=12s", otherPool)
            .started();
    worker.tell("hog");
    worker.awaitHealth("UP with a warning");
    worker.awaitMoreIds(1_000);
    assertThat(worker.failures()).isEmpty();

    worker.awaitRefusal("Bring the store back");
    worker.tell("");
    worker.awaitRecovery();
  }
}
