package dev.idgen.internal.machineid;

import dev.idgen.lease.LeaseStore;
import dev.idgen.store.jdbc.internal.SqlLeaseStore;
import java.util.Optional;

/** One of the application's SQL databases, as a place where its fleet may keep leases. */
interface LeaseDatabase {
  /** Returns the name of the bean that connects to it. */
  String bean();

  /** Returns whether a namespace may be in use here. It creates no table. */
  boolean holdsLeases(String namespace);

  /** Returns whether the database runs inside this process. */
  boolean isEmbedded();

  /** Returns why {@code auto} should choose as if the application did not have this database. */
  default Optional<String> reasonToSkip() {
    return Optional.empty();
  }

  /** Returns a namespace's store in this database. */
  LeaseStore leases(String namespace);

  /** Returns the store that holds a namespace's {@link FleetNote}. */
  SqlLeaseStore notes(String namespace);
}
