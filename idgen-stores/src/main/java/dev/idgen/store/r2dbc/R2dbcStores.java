package dev.idgen.store.r2dbc;

import dev.idgen.lease.LeaseStore;
import dev.idgen.store.internal.Namespaces;
import dev.idgen.store.r2dbc.internal.R2dbcLeaseStore;
import io.r2dbc.spi.ConnectionFactory;

/**
 * Creates lease stores in PostgreSQL, MySQL, MariaDB or H2, with no JDBC driver. They use the same
 * table as the JDBC store, {@code idgen_lease}, and create it if it is missing. They require an
 * R2DBC driver, and Reactor, on which the drivers for these databases depend.
 *
 * <p>A store takes a connection for each statement, so give it a pool. It waits for the database on
 * the generator's background threads, and never closes the factory.
 */
public final class R2dbcStores {
  private R2dbcStores() {}

  /** Returns {@link #leases(ConnectionFactory, String)} for the namespace {@code default}. */
  public static LeaseStore leases(ConnectionFactory connections) {
    return leases(connections, Namespaces.DEFAULT);
  }

  /**
   * Returns a lease store that allows for lost commits, as after a restore or a failover.
   *
   * @param namespace the pool of machine IDs, as in {@code idgen.lease.namespace}
   */
  public static LeaseStore leases(ConnectionFactory connections, String namespace) {
    return new R2dbcLeaseStore(connections, Namespaces.normalize(namespace), false);
  }

  /**
   * Returns a lease store in a database that never loses a commit, as {@code
   * idgen.lease.durable=true} does.
   *
   * @param namespace the pool of machine IDs, as in {@code idgen.lease.namespace}
   */
  public static LeaseStore durableLeases(ConnectionFactory connections, String namespace) {
    return new R2dbcLeaseStore(connections, Namespaces.normalize(namespace), true);
  }
}
