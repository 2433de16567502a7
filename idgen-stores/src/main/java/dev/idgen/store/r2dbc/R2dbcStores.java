package dev.idgen.store.r2dbc;

import dev.idgen.IdConfigurationException;
import dev.idgen.lease.LeaseStore;
import dev.idgen.store.internal.Namespaces;
import dev.idgen.store.jdbc.internal.SqlOptions;
import dev.idgen.store.r2dbc.internal.R2dbcLeaseStore;
import io.r2dbc.spi.ConnectionFactory;
import org.jspecify.annotations.Nullable;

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

  /** Returns a builder, for a store whose table is not in the connection's own schema. */
  public static Builder builder(ConnectionFactory connections) {
    return new Builder(connections);
  }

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
    return builder(connections).leases(namespace);
  }

  /**
   * Returns a lease store in a database that never loses a commit, as {@code
   * idgen.lease.durable=true} does.
   *
   * @param namespace the pool of machine IDs, as in {@code idgen.lease.namespace}
   */
  public static LeaseStore durableLeases(ConnectionFactory connections, String namespace) {
    return builder(connections).durable(true).leases(namespace);
  }

  /** The settings of stores in one database. */
  public static final class Builder {
    private final ConnectionFactory connections;
    private SqlOptions options = SqlOptions.DEFAULT;

    private Builder(ConnectionFactory connections) {
      this.connections = connections;
    }

    /**
     * Sets the schema of idgen's tables, as {@code idgen.jdbc.schema} does. Defaults to the
     * connection's own.
     *
     * @param schema as it is written in SQL, with quotes if it needs them
     * @throws IdConfigurationException if it is not one identifier
     */
    public Builder schema(@Nullable String schema) {
      options = new SqlOptions(schema, options.durable());
      return this;
    }

    /** Sets whether the database never loses a commit, as {@code idgen.lease.durable} does. */
    public Builder durable(boolean durable) {
      options = new SqlOptions(options.schema(), durable);
      return this;
    }

    /**
     * Returns the leases of a namespace, in the table {@code idgen_lease}.
     *
     * @throws IdConfigurationException if the namespace is not a valid name
     */
    public LeaseStore leases(String namespace) {
      return new R2dbcLeaseStore(connections, options, Namespaces.normalize(namespace));
    }
  }
}
