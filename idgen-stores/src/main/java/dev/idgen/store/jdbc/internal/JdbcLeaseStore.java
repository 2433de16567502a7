package dev.idgen.store.jdbc.internal;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idgen.IdUnavailableException;
import dev.idgen.internal.Messages;
import dev.idgen.internal.Threads;
import dev.idgen.lease.LeaseStore;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** One row for each lease record, on connections of the application's pool. */
public final class JdbcLeaseStore implements LeaseStore {
  private static final String DDL =
      "CREATE TABLE idgen_lease (lease_namespace VARCHAR(63) NOT NULL, lease_key VARCHAR(16) NOT"
          + " NULL, lease_value VARCHAR(400) NOT NULL, PRIMARY KEY (lease_namespace, lease_key))";
  private static final String SELECT =
      "SELECT lease_key, lease_value FROM idgen_lease WHERE lease_namespace = ?";

  private static final long PROBE_SECONDS = 30;
  private static final Pattern EMBEDDED =
      Pattern.compile("jdbc:(sqlite|h2|hsqldb|derby):(?!\\w*:?//)");

  private final Connector connector;
  private final String namespace;

  public JdbcLeaseStore(DataSource dataSource, String namespace) {
    this.connector = Connector.pooled(dataSource);
    this.namespace = namespace;
  }

  @Override
  public String name() {
    return "jdbc";
  }

  /** Returns whether the namespace may be in use here. It creates no table. */
  public boolean holdsLeases() {
    return probe(
        () -> {
          try {
            return Sql.transact(connector, sql -> !sql.query(SELECT, namespace).isEmpty());
          } catch (SQLException e) {
            if (SqlErrors.isMissingTable(e)) {
              return SqlErrors.isClosedTable(e);
            }
            throw e;
          }
        });
  }

  /** Returns whether the database runs inside this process. */
  public boolean isEmbedded() {
    return probe(
        () -> {
          try (Connection connection = connector.connect()) {
            return EMBEDDED.matcher(String.valueOf(connection.getMetaData().getURL())).lookingAt();
          }
        });
  }

  /** Asks on a thread that is in no transaction. */
  private static boolean probe(Callable<Boolean> question) {
    FutureTask<Boolean> probe = new FutureTask<>(question);
    Threads.daemon("idgen-store", probe).start();
    try {
      return probe.get(PROBE_SECONDS, SECONDS);
    } catch (ExecutionException | TimeoutException | InterruptedException e) {
      probe.cancel(true);
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      throw new IdUnavailableException(
          "A DataSource that may hold the machine ID leases cannot be read: "
              + Messages.rootCause(e)
              + ".",
          "Make the database reachable, grant SELECT on idgen_lease, or name another store with"
              + " idgen.lease.store, or another DataSource with idgen.lease.client-bean.",
          e);
    }
  }

  @Override
  public Map<String, String> list() throws SQLException {
    return run(sql -> sql.query(SELECT, namespace)).stream()
        .collect(Collectors.toMap(row -> row[0], row -> row[1]));
  }

  @Override
  public @Nullable String read(String key) throws SQLException {
    List<String[]> rows = run(sql -> sql.query(SELECT + " AND lease_key = ?", namespace, key));
    return rows.isEmpty() ? null : rows.get(0)[1];
  }

  @Override
  public boolean compareAndSet(String key, @Nullable String expected, String value)
      throws SQLException {
    try {
      return 1
          == run(
              sql ->
                  expected == null
                      ? sql.update(
                          "INSERT INTO idgen_lease (lease_namespace, lease_key, lease_value) VALUES"
                              + " (?, ?, ?)",
                          namespace,
                          key,
                          value)
                      : sql.update(
                          "UPDATE idgen_lease SET lease_value = ? WHERE lease_namespace = ? AND"
                              + " lease_key = ? AND lease_value = ?",
                          value,
                          namespace,
                          key,
                          expected));
    } catch (SQLException e) {
      if (SqlErrors.isLostRace(e)) {
        return false;
      }
      throw e;
    }
  }

  private <T> T run(Sql.Work<T> work) throws SQLException {
    return Sql.transactWithTable(connector, DDL, work);
  }
}
