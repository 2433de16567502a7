package dev.idgen.store.jdbc.internal;

import dev.idgen.IdUnavailableException;
import dev.idgen.internal.Messages;
import dev.idgen.lease.LeaseStore;
import dev.idgen.lease.internal.StoreCalls;
import dev.idgen.store.jdbc.internal.SqlBackend.Mode;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One row for each lease record, through JDBC or R2DBC. A call is one statement that commits by
 * itself.
 *
 * <p>A proxy may send a plain read to a lagging replica. A locking read goes to the primary, but on
 * PostgreSQL it costs a write, which is too much for a heartbeat. So a read is repeated with a lock
 * only if it differs from what this store last knew the primary to hold.
 */
public class SqlLeaseStore implements LeaseStore {
  static final String LEASES = "idgen_lease";
  private static final String NOTES = "idgen_fleet";
  private static final String DEFINITION =
      "(lease_namespace VARCHAR(63) NOT NULL, lease_key VARCHAR(16) NOT NULL,"
          + " lease_value VARCHAR(400) NOT NULL, PRIMARY KEY (lease_namespace, lease_key))";
  private static final String SELECT_ALL =
      "SELECT lease_key, lease_value FROM %s WHERE lease_namespace = ?";
  private static final String SELECT_ONE =
      "SELECT lease_value FROM %s WHERE lease_namespace = ? AND lease_key = ?";
  private static final String INSERT =
      "INSERT INTO %s (lease_value, lease_namespace, lease_key) VALUES (%s, ?, ?)";
  private static final String UPDATE =
      "UPDATE %s SET lease_value = %s WHERE lease_namespace = ? AND lease_key = ?"
          + " AND lease_value = ?";
  private static final Duration PROBE_WAIT = Duration.ofSeconds(30);

  private final String name;
  private final SqlBackend database;
  private final SqlTable table;
  private final String namespace;

  /** The primary's value for each key that this store has tried to write; empty if unknown. */
  private final Map<String, Optional<String>> onPrimary = new ConcurrentHashMap<>();

  protected SqlLeaseStore(String name, SqlBackend database, String namespace) {
    this(name, database, LEASES, namespace);
  }

  private SqlLeaseStore(String name, SqlBackend database, String table, String namespace) {
    this.name = name;
    this.database = database;
    this.table = new SqlTable(database, table, dialect -> DEFINITION, List.of(LEASES, NOTES));
    this.namespace = namespace;
  }

  /** Returns how the user names another database, as {@link SqlBackend} takes it. */
  protected static String howToSelect(String beanType, String store) {
    return "Set idgen.lease.client-bean to a "
        + beanType
        + " bean %s, together with idgen.lease.store="
        + store
        + "; or name another store in idgen.lease.store.";
  }

  /** Returns the namespace's notes in {@code idgen_fleet}, through the same connection. */
  public SqlLeaseStore notes() {
    return new SqlLeaseStore(name, database, NOTES, namespace);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Map<String, String> list() throws SQLException {
    return table.read((sql, from) -> sql.query(SELECT_ALL.formatted(from), namespace)).stream()
        .collect(Collectors.toMap(row -> row[0], row -> row[1]));
  }

  @Override
  public @Nullable String read(String key) throws SQLException {
    return table.read((sql, from) -> read(sql, SELECT_ONE.formatted(from), key)).orElse(null);
  }

  private Optional<String> read(Statements sql, String select, String key) throws SQLException {
    Optional<String> value = valueOf(sql.query(select, namespace, key));
    Optional<String> known = onPrimary.get(key);
    if (known != null && (known.isEmpty() || !known.equals(value))) {
      value = valueOf(sql.queryPrimary(select, namespace, key));
      onPrimary.put(key, value);
    }
    return value;
  }

  private static Optional<String> valueOf(List<String[]> rows) {
    return rows.stream().findFirst().map(row -> row[0]);
  }

  @Override
  public boolean compareAndSet(String key, @Nullable String expected, String value)
      throws SQLException {
    onPrimary.put(key, Optional.empty());
    try {
      int written =
          table.run(
              Mode.AUTO_COMMIT,
              (sql, into) -> {
                String text = sql.dialect().synchronousText();
                return expected == null
                    ? sql.update(INSERT.formatted(into, text), value, namespace, key)
                    : sql.update(UPDATE.formatted(into, text), value, namespace, key, expected);
              });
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

  @Override
  public boolean canForget() {
    return database.canForget();
  }

  @Override
  public void disconnect() {
    database.disconnect();
  }

  /** Returns whether the database runs inside this process. */
  public boolean isEmbedded() {
    return probe(() -> database.run(Mode.AUTO_COMMIT, sql -> database.isEmbedded()));
  }

  /** Returns whether the namespace may be in use here. It creates no table. */
  public boolean holdsLeases() {
    return probe(
        () -> {
          try {
            String select = SELECT_ALL.formatted(table.name());
            return database.run(Mode.AUTO_COMMIT, sql -> sql.hasRows(select, namespace));
          } catch (UnusableTableException e) {
            return e.tableExists;
          }
        });
  }

  /** Asks on a thread that is in no transaction. */
  private boolean probe(Callable<Boolean> question) {
    String problem = "A database that may hold the machine ID leases cannot be read";
    try {
      return StoreCalls.within(PROBE_WAIT, question);
    } catch (IdUnavailableException e) {
      throw new IdUnavailableException(problem + ". " + e.problem(), e.remedy(), e);
    } catch (Exception e) {
      throw new IdUnavailableException(
          problem + ": " + Messages.rootCause(e) + ".",
          "Bring the database back online, or grant SELECT on idgen_lease if that is missing. Or: "
              + database.howToSelect.formatted("that holds the leases"),
          e);
    }
  }
}
