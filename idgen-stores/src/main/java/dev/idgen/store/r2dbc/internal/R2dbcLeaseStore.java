package dev.idgen.store.r2dbc.internal;

import dev.idgen.store.jdbc.internal.SqlLeaseStore;
import dev.idgen.store.jdbc.internal.SqlOptions;
import io.r2dbc.spi.ConnectionFactory;

/** The table {@code idgen_lease}, on connections of the application's factory. */
public final class R2dbcLeaseStore extends SqlLeaseStore {
  public R2dbcLeaseStore(ConnectionFactory connections, SqlOptions options, String namespace) {
    this(connections, options, LEASES, namespace);
  }

  public R2dbcLeaseStore(ConnectionFactory connections, String namespace, boolean durable) {
    this(connections, LEASES, namespace, durable);
  }

  public R2dbcLeaseStore(
      ConnectionFactory connections, String table, String namespace, boolean durable) {
    this(connections, new SqlOptions(null, durable), table, namespace);
  }

  private R2dbcLeaseStore(
      ConnectionFactory connections, SqlOptions options, String table, String namespace) {
    super(
        "r2dbc",
        new R2dbcDatabase(connections, options, howToSelect("ConnectionFactory", "r2dbc")),
        table,
        namespace);
  }

  /** Creates the table if it is missing, and throws unless it can be updated. It changes no row. */
  public void checkWritable() {
    probe(() -> compareAndSet("none", "", ""));
  }
}
