package dev.idgen.store.jdbc.internal;

import javax.sql.DataSource;

/** The table {@code idgen_lease}, through a DataSource. */
public final class JdbcLeaseStore extends SqlLeaseStore {
  public JdbcLeaseStore(DataSource dataSource, String namespace) {
    this(dataSource, SqlOptions.DEFAULT, namespace);
  }

  public JdbcLeaseStore(DataSource dataSource, SqlOptions options, String namespace) {
    super(
        "jdbc",
        new SqlDatabase(
            Connector.forLeases(dataSource),
            options,
            SqlDatabase.TIMEOUT_SECONDS,
            howToSelect("DataSource", "jdbc")),
        namespace);
  }
}
