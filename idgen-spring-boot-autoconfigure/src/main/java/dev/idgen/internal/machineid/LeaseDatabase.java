package dev.idgen.internal.machineid;

import dev.idgen.lease.LeaseStore;

/** One of the application's databases, as a place where one namespace may keep its leases. */
interface LeaseDatabase {
  /** Returns the name of the bean that connects to it. */
  String bean();

  /** Returns whether the database runs inside this process. */
  boolean isEmbedded();

  /**
   * Returns whether the namespace may be in use here, and throws if the database is unreachable. It
   * creates no table.
   */
  boolean holdsLeases();

  /** Returns false if the database is known to have no {@link FleetNote}. It creates no table. */
  boolean mayHaveNote();

  LeaseStore leases();

  /** Returns the store of the {@link FleetNote}, which shares the connection of the leases. */
  LeaseStore notes();

  default void disconnect() {
    leases().disconnect();
  }
}
