package dev.idgen.internal.machineid;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdUnavailableException;
import dev.idgen.autoconfigure.properties.StoreType;
import dev.idgen.internal.Messages;
import dev.idgen.lease.LeaseStore;
import dev.idgen.lease.internal.Listing;
import dev.idgen.lease.internal.StoreCalls;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;

/**
 * Keeps {@code auto} from moving a fleet out of the application's Redis or Kubernetes. That could
 * happen when an application gains its first database, or when its fleet has left no {@link
 * FleetNote}.
 */
final class StrayLeases {
  private static final Duration WAIT = Duration.ofSeconds(20);

  private final LeaseDatabase database;
  private final StoreContext context;
  private final StoreType type;

  private StrayLeases(LeaseDatabase database, StoreContext context, StoreType type) {
    this.database = database;
    this.context = context;
    this.type = type;
  }

  static void rejectBeforeALeaseIn(LeaseDatabase database, StoreContext context) {
    new StrayLeases(database, context, StoreType.REDIS).reject();
    new StrayLeases(database, context, StoreType.KUBERNETES).reject();
  }

  private void reject() {
    if (Stores.provider(type).clients(context).isEmpty()) {
      return;
    }
    if (database.holdsLeases() ? ownPodsLeaseThere() : anyoneHasLeasedThere()) {
      throw new IdConfigurationException(
          "This application would begin to lease from the database '%s', but the lease namespace '%s' has records in %s. Two stores can assign the same machine ID."
              .formatted(database.bean(), context.namespace(), type),
          remedy());
    }
  }

  /** Decides on a database's first lease, for which the other store must answer. */
  private boolean anyoneHasLeasedThere() {
    try {
      return !recordsThere().isEmpty();
    } catch (Exception e) {
      if (type == StoreType.KUBERNETES && e instanceof IdUnavailableException) {
        return false; // The pod has no right to Lease objects, so it has never leased there.
      }
      throw new IdUnavailableException(
          "Before it first leases from its database, this application must see that its fleet does not lease from %s, which cannot be read: %s."
              .formatted(type, Messages.rootCause(e)),
          "Bring the store back online, or name the fleet's store. " + remedy(),
          e);
    }
  }

  /**
   * Decides on an application's first lease in a database where others lease. Its Redis may be a
   * mere cache, so neither an outage nor the records of strangers count.
   */
  private boolean ownPodsLeaseThere() {
    String own = context.holderPrefix();
    try {
      return !listing(StoreCalls.within(WAIT, database.leases()::list)).hasRecordOf(own)
          && listing(recordsThere()).hasHolder(own);
    } catch (Exception e) {
      return false;
    }
  }

  private Map<String, String> recordsThere() throws Exception {
    LeaseStore store = Objects.requireNonNull(Stores.provider(type).open(context).store());
    try {
      return StoreCalls.within(WAIT, store::list);
    } finally {
      store.disconnect();
    }
  }

  private static Listing listing(Map<String, String> records) {
    return new Listing(records, System.currentTimeMillis());
  }

  private String remedy() {
    return "If the fleet leases from %s, set idgen.lease.store=%1$s. If not, set idgen.lease.store=%s."
        .formatted(type, database.leases().name());
  }
}
