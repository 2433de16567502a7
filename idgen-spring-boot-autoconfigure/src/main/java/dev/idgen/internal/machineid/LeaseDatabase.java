package dev.idgen.internal.machineid;

import dev.idgen.lease.LeaseStore;

/** One of the application's SQL databases, as a place where its fleet may keep leases. */
interface LeaseDatabase {
  /** Returns the name of the bean that connects to it. */
  String bean();

  /** Returns whether a namespace may be in use here. It creates no table. */
  boolean holdsLeases(String namespace);

  /** Returns whether the database runs inside this process. */
  boolean isEmbedded();

  /** Returns a namespace's store in this database. */
  LeaseStore leases(String namespace);
}
