package dev.idgen.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.servers.Cable;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Outages and partitions, on every store that is a server. */
class StoreFaultsIT extends Fight {
  @ParameterizedTest
  @EnumSource
  void theStoreIsDownAtTheStartAndInMidRun(Store.Kind kind) throws Exception {
    Store store = store(kind);
    Worker covered = worker(store.settings(), "idgen.machine-id.value=0").started();
    Worker expiring = worker(store.settings(), "idgen.lease.range=0-1", SHORT_LEASE).started();

    store.server().kill();
    assertThatThrownBy(worker(store.settings())::start)
        .hasMessageContainingAll("APPLICATION FAILED TO START", "Bring the");
    expiring.awaitRefusal("Bring the store back");
    covered.awaitHealth("UP with a warning");
    covered.awaitMoreIds(1_000);

    store.server().start();
    expiring.awaitRecovery();
    covered.awaitRecovery();
    assertThat(covered.failures()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aHolderIsCutOffPastItsLeaseWhileAnotherTakesOver(Store.Kind kind) throws Exception {
    Store store = store(kind);
    Cable cable = closing(new Cable(store.server().port));
    Worker cutOff =
        worker(
                store.settingsFor().apply(cable.port),
                "idgen.lease.range=0-1",
                "POD_INDEX=0",
                "idgen.lease.duration=10s")
            .started();

    cable.cut();
    cutOff.awaitHealth("UP with a warning");
    cutOff.awaitMoreIds(1_000);
    assertThat(cutOff.failures()).as("inside the window").isEmpty();
    cutOff.awaitRefusal("Bring the store back");
    Worker successor = startedAtLast(worker(store.settings(), "idgen.lease.range=0-0"));

    cable.mend();
    cutOff.awaitRecovery();
    assertThat(List.of(successor.machineId(), cutOff.machineId())).containsExactly(0L, 1L);
    assertThat(successor.failures()).isEmpty();
  }
}
