package dev.idgen.store.jdbc.internal;

import java.sql.SQLException;
import javax.sql.DataSource;

/** The table {@code idgen_lease}, through a DataSource. */
public final class JdbcLeaseStore extends SqlLeaseStore {
  private final SqlDatabase database;

  public JdbcLeaseStore(DataSource dataSource, String namespace) {
    this(dataSource, namespace, false);
  }

  public JdbcLeaseStore(DataSource dataSource, String namespace, boolean durable) {
    this(dataSource, LEASES, namespace, durable);
  }

  public JdbcLeaseStore(DataSource dataSource, String table, String namespace, boolean durable) {
    this(
        new SqlDatabase(
            Connector.forLeases(dataSource),
            SqlDatabase.TIMEOUT_SECONDS,
            howToSelect("DataSource", "jdbc")),
        table,
        namespace,
        durable);
  }

  private JdbcLeaseStore(SqlDatabase database, String table, String namespace, boolean durable) {
    super(database, table, namespace, durable);
    this.database = database;
  }

  @Override
  public String name() {
    return "jdbc";
  }

  /** Returns whether the database runs inside this process. */
  public boolean isEmbedded() {
    return probe(UNREADABLE, () -> database.transact(sql -> database.isEmbedded()));
  }

  @Override
  public void disconnect() {
    database.connector.disconnect();
  }

  @Override
  <T> T run(SqlBackend.Work<Statements, T> work) throws SQLException {
    database.connector.keepOpen();
    return super.run(work);
  }
}
