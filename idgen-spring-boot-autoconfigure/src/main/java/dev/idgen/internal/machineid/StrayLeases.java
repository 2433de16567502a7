package dev.idgen.internal.machineid;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdUnavailableException;
import dev.idgen.autoconfigure.properties.StoreType;
import dev.idgen.internal.Messages;
import dev.idgen.lease.LeaseStore;
import dev.idgen.lease.internal.StoreCalls;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/**
 * Keeps {@code auto} from writing a database's first lease while the namespace has records in the
 * application's Redis or Kubernetes. That happens when an application gains its first database, or
 * when its fleet has left no {@link FleetNote}.
 */
final class StrayLeases {
  private StrayLeases() {}

  static void rejectBeforeTheFirstLeaseIn(LeaseDatabase database, StoreContext context) {
    for (StoreType type : List.of(StoreType.REDIS, StoreType.KUBERNETES)) {
      StoreProvider provider = Stores.provider(type);
      if (provider.clients(context).isEmpty() || database.holdsLeases()) {
        continue;
      }
      String remedy =
          "If the fleet leases from %s, set idgen.lease.store=%1$s. If not, set idgen.lease.store=%s."
              .formatted(type, database.leases().name());
      if (hasRecords(type, Objects.requireNonNull(provider.open(context).store()), remedy)) {
        throw new IdConfigurationException(
            "This application would begin to lease from the database '%s', but the lease namespace '%s' has records in %s. Two stores can assign the same machine ID."
                .formatted(database.bean(), context.namespace(), type),
            remedy);
      }
    }
  }

  private static boolean hasRecords(StoreType type, LeaseStore store, String remedy) {
    try {
      return !StoreCalls.within(Duration.ofSeconds(20), store::list).isEmpty();
    } catch (Exception e) {
      if (type == StoreType.KUBERNETES && e instanceof IdUnavailableException) {
        return false; // The pod has no right to Lease objects, so it has never leased there.
      }
      throw new IdUnavailableException(
          "Before it first leases from its database, this application must see that its fleet does not lease from %s, which cannot be read: %s."
              .formatted(type, Messages.rootCause(e)),
          "Bring the store back online, or name the fleet's store. " + remedy,
          e);
    } finally {
      store.disconnect();
    }
  }
}
