package dev.idgen.store.jdbc.internal;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The statements of one transaction, each with a time limit. */
final class Sql implements Statements {
  /** Proxies split reads from writes for these, and they have the syntax that overcomes that. */
  private static final Set<String> PROXIED_PRODUCTS = Set.of("PostgreSQL", "MySQL", "MariaDB");

  /** Unlike a {@code finally} block, its failure does not hide the one before it. */
  interface CleanUp extends AutoCloseable {
    @Override
    void close() throws SQLException;
  }

  private interface Execution<T> {
    T run(PreparedStatement prepared) throws SQLException;
  }

  private final Connection connection;
  private final int timeoutSeconds;
  private boolean behindPooler;

  private Sql(Connection connection, int timeoutSeconds) {
    this.connection = connection;
    this.timeoutSeconds = timeoutSeconds;
  }

  static Sql begin(Connection connection, Connector connector, int timeoutSeconds)
      throws SQLException {
    Sql sql = new Sql(connection, timeoutSeconds);
    sql.behindPooler = connector.selectSchema(sql);
    return sql;
  }

  @Override
  public int update(String statement, Object... arguments) throws SQLException {
    return execute(statement, arguments, PreparedStatement::executeUpdate);
  }

  @Override
  public List<String[]> query(String statement, Object... arguments) throws SQLException {
    return execute(statement, arguments, Sql::rowsOf);
  }

  @Override
  public boolean hasRows(String statement, Object... arguments) throws SQLException {
    return execute(
        statement,
        arguments,
        prepared -> {
          prepared.setMaxRows(1);
          return !rowsOf(prepared).isEmpty();
        });
  }

  /**
   * Runs a query on the primary, where proxies send a locking read. Other databases get a plain
   * read in a transaction of its own, since SQLite does not let a reader wait to become a writer.
   */
  @Override
  public List<String[]> queryPrimary(String statement, Object... arguments) throws SQLException {
    if (mayBeProxied()) {
      return query(statement + " FOR UPDATE", arguments);
    }
    List<String[]> rows = query(statement, arguments);
    connection.commit();
    return rows;
  }

  /**
   * ShardingSphere learns of a table from a {@code CREATE} that succeeds outside a transaction, so
   * that must succeed even if another process has created the table.
   */
  @Override
  public int createTable(String ddl) throws SQLException {
    boolean proxied = mayBeProxied();
    connection.setAutoCommit(proxied && !behindPooler); // A pooler keeps the schema no longer.
    CleanUp restore = () -> connection.setAutoCommit(false);
    try (restore) {
      return update(proxied ? ddl.replace("CREATE TABLE", "CREATE TABLE IF NOT EXISTS") : ddl);
    }
  }

  /** Returns the qualified names of copies of a table that a pooler may let other processes use. */
  List<String> hiddenCopies(String table) throws SQLException {
    return behindPooler ? SearchPath.hiddenCopies(this, table) : List.of();
  }

  <T> T unwrap(Class<T> type) throws SQLException {
    return connection.unwrap(type);
  }

  private boolean mayBeProxied() throws SQLException {
    return PROXIED_PRODUCTS.contains(connection.getMetaData().getDatabaseProductName());
  }

  private static List<String[]> rowsOf(PreparedStatement prepared) throws SQLException {
    try (ResultSet result = prepared.executeQuery()) {
      List<String[]> rows = new ArrayList<>();
      while (result.next()) {
        String[] row = new String[result.getMetaData().getColumnCount()];
        for (int i = 0; i < row.length; i++) {
          row[i] = result.getString(i + 1);
        }
        rows.add(row);
      }
      return rows;
    }
  }

  private <T> T execute(String statement, Object[] arguments, Execution<T> execution)
      throws SQLException {
    try (PreparedStatement prepared = connection.prepareStatement(statement)) {
      for (int i = 0; i < arguments.length; i++) {
        prepared.setObject(i + 1, arguments[i]);
      }
      int timeoutBefore = prepared.getQueryTimeout();
      prepared.setQueryTimeout(timeoutSeconds);
      CleanUp restore =
          () -> {
            if (!connection.isClosed()) {
              prepared.setQueryTimeout(timeoutBefore); // H2 keeps it for the whole connection.
            }
          };
      try (restore) {
        return execution.run(prepared);
      }
    } catch (SQLException e) {
      throw SqlErrors.ofStatement(e);
    } catch (RuntimeException e) {
      throw SqlErrors.ofStatement(new SQLException(e.getMessage(), e)); // As ShardingSphere's.
    }
  }
}
