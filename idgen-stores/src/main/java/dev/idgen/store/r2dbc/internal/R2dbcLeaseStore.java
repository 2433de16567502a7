package dev.idgen.store.r2dbc.internal;

import dev.idgen.store.jdbc.internal.SqlLeaseStore;
import dev.idgen.store.jdbc.internal.SqlOptions;
import io.r2dbc.spi.ConnectionFactory;

/** The table {@code idgen_lease}, on connections of the application's factory. */
public final class R2dbcLeaseStore extends SqlLeaseStore {
  public R2dbcLeaseStore(ConnectionFactory connections, SqlOptions options, String namespace) {
    super(
        "r2dbc",
        new R2dbcDatabase(connections, options, howToSelect("ConnectionFactory", "r2dbc")),
        namespace);
  }
}
