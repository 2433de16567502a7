package dev.idgen.store.r2dbc.internal;

import dev.idgen.store.jdbc.internal.SqlLeaseStore;
import io.r2dbc.spi.ConnectionFactory;

/** The table {@code idgen_lease}, on connections of the application's factory. */
public final class R2dbcLeaseStore extends SqlLeaseStore {
  private final R2dbcDatabase database;

  public R2dbcLeaseStore(ConnectionFactory connections, String namespace, boolean durable) {
    this(connections, LEASES, namespace, durable);
  }

  public R2dbcLeaseStore(
      ConnectionFactory connections, String table, String namespace, boolean durable) {
    this(
        new R2dbcDatabase(connections, howToSelect("ConnectionFactory", "r2dbc")),
        table,
        namespace,
        durable);
  }

  private R2dbcLeaseStore(R2dbcDatabase database, String table, String namespace, boolean durable) {
    super(database, table, namespace, durable);
    this.database = database;
  }

  @Override
  public String name() {
    return "r2dbc";
  }

  /** Returns whether the database runs inside this process. It does not connect. */
  public boolean isEmbedded() {
    return database.isEmbedded();
  }

  /** Creates the table if it is missing, and throws unless it can be updated. It changes no row. */
  public void checkWritable() {
    probe("The database cannot keep the machine ID leases", () -> compareAndSet("none", "", ""));
  }
}
