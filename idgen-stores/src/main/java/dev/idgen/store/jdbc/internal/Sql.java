package dev.idgen.store.jdbc.internal;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The statements on one connection, each with a time limit. */
final class Sql implements Statements {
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
  private final Dialect dialect;

  Sql(Connection connection, int timeoutSeconds) throws SQLException {
    this.connection = connection;
    this.timeoutSeconds = timeoutSeconds;
    this.dialect = Dialect.of(connection.getMetaData().getDatabaseProductName());
  }

  @Override
  public Dialect dialect() {
    return dialect;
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
    if (dialect.mayBeProxied()) {
      return query(statement + " FOR UPDATE", arguments);
    }
    List<String[]> rows = query(statement, arguments);
    if (!connection.getAutoCommit()) {
      connection.commit();
    }
    return rows;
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
