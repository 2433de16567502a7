package dev.idgen.store.jdbc.internal;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdUnavailableException;
import dev.idgen.internal.Messages;
import dev.idgen.store.jdbc.internal.SqlBackend.Mode;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One of idgen's tables, which is created when a statement finds it missing.
 *
 * <p>Its name is qualified if the user or the pool selects a schema, so that no statement depends
 * on a session's settings.
 */
public final class SqlTable {
  /** The statements of one call, given the name by which they reach the table. */
  public interface Work<T> {
    T run(Statements sql, String table) throws SQLException;
  }

  private final SqlBackend database;
  private final String simpleName;
  private final Function<Dialect, String> definition;
  private final List<String> createdTogether;
  private volatile @Nullable String inPoolsSchema;

  /** Takes the tables of this definition, its own included, that a user would create together. */
  SqlTable(
      SqlBackend database,
      String simpleName,
      Function<Dialect, String> definition,
      List<String> createdTogether) {
    this.createdTogether = createdTogether;
    this.database = database;
    this.simpleName = simpleName;
    this.definition = definition;
  }

  /** Returns the name for statements. It may connect, and does not create the table. */
  public String name() throws SQLException {
    if (database.options.schema() != null) {
      return database.options.schema() + "." + simpleName;
    }
    if (!database.poolSelectsSchema()) {
      return simpleName;
    }
    String name = inPoolsSchema;
    if (name == null) {
      name = database.run(Mode.INSPECTION, sql -> PostgresCatalog.qualify(sql, simpleName));
      inPoolsSchema = name;
    }
    return name;
  }

  /** Runs statements that each commit by themselves. */
  public <T> T read(Work<T> work) throws SQLException {
    return run(Mode.AUTO_COMMIT, work);
  }

  /** Runs statements in one transaction, whose commit is synchronous. */
  public <T> T write(Work<T> work) throws SQLException {
    return run(Mode.TRANSACTION, work);
  }

  /** Returns the other tables that a connection may have found under the unqualified name. */
  List<String> namesakes() throws SQLException {
    String name = name();
    return name.equals(simpleName)
        ? List.of()
        : PostgresCatalog.namesakes(database, simpleName, name);
  }

  <T> T run(Mode mode, Work<T> work) throws SQLException {
    try {
      return attempt(mode, work);
    } catch (UnusableTableException e) {
      inPoolsSchema = null;
      return createAndRetry(mode, work);
    }
  }

  private <T> T attempt(Mode mode, Work<T> work) throws SQLException {
    String name = name();
    return database.run(mode, sql -> work.run(sql, name));
  }

  /** A range continues above its namesake's counter, but leases and their history do not move. */
  private void refuseToLeaveLeasesBehind() throws SQLException {
    List<String> others = simpleName.equals(SqlLeaseStore.LEASES) ? namesakes() : List.of();
    if (!others.isEmpty()) {
      throw new IdConfigurationException(
          ("idgen would create %s, in the pool's schema, but this role also finds %s. Behind a"
                  + " pooler that loses the pool's schema, the fleet's leases may be there.")
              .formatted(name(), others.get(0)),
          "Set idgen.jdbc.schema to the schema of the table that this fleet is to use.");
    }
  }

  /** A table that is closed to this user may be another user's, later in the search path. */
  private <T> T createAndRetry(Mode mode, Work<T> work) throws SQLException {
    Dialect dialect = database.run(Mode.AUTO_COMMIT, Statements::dialect);
    if (database.options.schema() == null) {
      PostgresCatalog.refuseAPrivateCopy(database, simpleName);
      refuseToLeaveLeasesBehind();
    }
    String name = name();
    String columns = " " + definition.apply(dialect);
    String notCreated = "";
    try {
      // ShardingSphere learns of a table only from a CREATE that succeeds outside a transaction.
      String create = dialect.mayBeProxied() ? "CREATE TABLE IF NOT EXISTS " : "CREATE TABLE ";
      database.run(Mode.AUTO_COMMIT, sql -> sql.update(create + name + columns));
    } catch (SQLException e) {
      // Another process may have created it meanwhile.
      notCreated = " Creating it failed: " + Messages.rootCause(e) + ".";
    }
    try {
      return attempt(mode, work);
    } catch (UnusableTableException e) {
      String schema = name.substring(0, name.length() - simpleName.length());
      throw new IdUnavailableException(
          "idgen cannot use its table: " + Messages.rootCause(e) + "." + notCreated,
          "Grant SELECT, INSERT and UPDATE on the table, and on a ticket server also DELETE. If the"
              + " table is missing, create it first:"
              + createdTogether.stream()
                  .map(each -> " CREATE TABLE " + schema + each + columns + ";")
                  .collect(Collectors.joining()),
          e);
    }
  }
}
