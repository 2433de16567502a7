package dev.idgen.store.jdbc.internal;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idgen.IdUnavailableException;
import dev.idgen.internal.Messages;
import dev.idgen.internal.Threads;
import dev.idgen.lease.LeaseStore;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One row for each lease record, through JDBC or R2DBC.
 *
 * <p>A proxy may send a plain read to a lagging replica. A locking read goes to the primary, but on
 * PostgreSQL it costs a write, which is too much for a heartbeat. So a read is repeated with a lock
 * only if it differs from what this store last knew the primary to hold.
 */
public abstract class SqlLeaseStore implements LeaseStore {
  public static final String LEASES = "idgen_lease";

  /** A table of the same shape, for the note that says which store a fleet uses. */
  public static final String FLEET_NOTES = "idgen_fleet";

  private static final String DDL =
      "CREATE TABLE %s (lease_namespace VARCHAR(63) NOT NULL, lease_key VARCHAR(16) NOT NULL,"
          + " lease_value VARCHAR(400) NOT NULL, PRIMARY KEY (lease_namespace, lease_key))";
  private static final String SELECT_ALL =
      "SELECT lease_key, lease_value FROM %s WHERE lease_namespace = ?";
  private static final String SELECT_ONE = SELECT_ALL + " AND lease_key = ?";
  private static final String INSERT =
      "INSERT INTO %s (lease_value, lease_namespace, lease_key) VALUES (?, ?, ?)";
  private static final String UPDATE =
      "UPDATE %s SET lease_value = ? WHERE lease_namespace = ? AND lease_key = ? AND lease_value ="
          + " ?";
  private static final long PROBE_SECONDS = 30;

  static final String UNREADABLE = "A database that may hold the machine ID leases cannot be read";

  private final SqlBackend<?> database;
  private final String table;
  private final String namespace;
  private final boolean durable;

  /** The primary's value for each key that this store has tried to write; empty if unknown. */
  private final Map<String, Optional<String>> onPrimary = new ConcurrentHashMap<>();

  /** Takes whether the database is promised never to lose a commit. */
  protected SqlLeaseStore(SqlBackend<?> database, String table, String namespace, boolean durable) {
    this.database = database;
    this.table = table;
    this.namespace = namespace;
    this.durable = durable;
  }

  /** Returns how the user names another database, as {@link SqlBackend} takes it. */
  protected static String howToSelect(String beanType, String store) {
    return "Set idgen.lease.client-bean to a "
        + beanType
        + " bean %s, together with idgen.lease.store="
        + store
        + "; or name another store in idgen.lease.store.";
  }

  @Override
  public Map<String, String> list() throws SQLException {
    return run(sql -> sql.query(SELECT_ALL.formatted(table), namespace)).stream()
        .collect(Collectors.toMap(row -> row[0], row -> row[1]));
  }

  @Override
  public @Nullable String read(String key) throws SQLException {
    return run(sql -> read(sql, key)).orElse(null);
  }

  private Optional<String> read(Statements sql, String key) throws SQLException {
    Optional<String> value = valueOf(sql.query(SELECT_ONE.formatted(table), namespace, key));
    Optional<String> known = onPrimary.get(key);
    if (known != null && (known.isEmpty() || !known.equals(value))) {
      value = valueOf(sql.queryPrimary(SELECT_ONE.formatted(table), namespace, key));
      onPrimary.put(key, value);
    }
    return value;
  }

  private static Optional<String> valueOf(List<String[]> rows) {
    return rows.stream().findFirst().map(row -> row[1]);
  }

  @Override
  public boolean compareAndSet(String key, @Nullable String expected, String value)
      throws SQLException {
    onPrimary.put(key, Optional.empty());
    try {
      int written =
          run(
              sql ->
                  expected == null
                      ? sql.update(INSERT.formatted(table), value, namespace, key)
                      : sql.update(UPDATE.formatted(table), value, namespace, key, expected));
      if (written == 1) {
        onPrimary.put(key, Optional.of(value));
      }
      return written == 1;
    } catch (SQLException e) {
      if (SqlErrors.isLostRace(e)) {
        return false;
      }
      throw e;
    }
  }

  /** A restore, a failover and an asynchronous commit all lose writes under a running process. */
  @Override
  public boolean canForget() {
    return !durable && !database.isEmbedded();
  }

  <T> T run(SqlBackend.Work<Statements, T> work) throws SQLException {
    return database.transactWithTable(DDL.formatted(table), work);
  }

  /** Returns whether the namespace may be in use here. It creates no table. */
  public boolean holdsLeases() {
    return probe(
        UNREADABLE,
        () -> {
          try {
            return database.transact(
                (Statements sql) -> sql.hasRows(SELECT_ALL.formatted(table), namespace));
          } catch (UnusableTableException e) {
            return e.tableExists;
          }
        });
  }

  /** Asks on a thread that is in no transaction, and reports a failure as {@code problem}. */
  protected boolean probe(String problem, Callable<Boolean> question) {
    FutureTask<Boolean> probe = new FutureTask<>(question);
    Threads.daemon("idgen-store", probe).start();
    try {
      return probe.get(PROBE_SECONDS, SECONDS);
    } catch (ExecutionException | TimeoutException | InterruptedException e) {
      probe.cancel(true);
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      if (e.getCause() instanceof IdUnavailableException known) {
        throw new IdUnavailableException(problem + ". " + known.problem(), known.remedy(), e);
      }
      throw new IdUnavailableException(
          problem + ": " + Messages.rootCause(e) + ".",
          "Bring the database back online, and grant SELECT on idgen_lease. Or: "
              + database.howToSelect.formatted("that holds the leases"),
          e);
    }
  }
}
