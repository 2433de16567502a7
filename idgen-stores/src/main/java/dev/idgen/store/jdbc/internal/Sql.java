package dev.idgen.store.jdbc.internal;

import static java.util.Objects.requireNonNullElse;

import dev.idgen.IdUnavailableException;
import dev.idgen.internal.Messages;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.List;

/** Statements on one connection, in a transaction of their own, with time limits. */
final class Sql {
  private static final int TIMEOUT_SECONDS = 3;

  /** Below the 5 s that a range's caller waits, so that another ticket server can still answer. */
  private static final int NETWORK_TIMEOUT_MILLIS = 3_500;

  interface Work<T> {
    T run(Sql sql) throws SQLException;
  }

  private interface Execution<T> {
    T run(PreparedStatement prepared) throws SQLException;
  }

  /** Unlike a {@code finally} block, its failure does not hide the one before it. */
  private interface CleanUp extends AutoCloseable {
    @Override
    void close() throws SQLException;
  }

  private final Connection connection;

  private Sql(Connection connection) {
    this.connection = connection;
  }

  /** Commits if the work returns, and leaves the connection as it was found. */
  static <T> T transact(Connector connector, Work<T> work) throws SQLException {
    try (Connection connection = connector.connect()) {
      boolean autoCommit = connection.getAutoCommit();
      int networkTimeout = swapNetworkTimeout(connection, NETWORK_TIMEOUT_MILLIS);
      connection.setAutoCommit(false);
      CleanUp restore =
          () -> {
            if (!connection.isClosed()) {
              connection.rollback();
              connection.setAutoCommit(autoCommit);
              swapNetworkTimeout(connection, networkTimeout);
            }
          };
      try (restore) {
        if (!autoCommit) {
          connection.commit(); // A pool's set-up may be pending, which our rollback would undo.
        }
        T result = work.run(new Sql(connection));
        connection.commit();
        return result;
      }
    }
  }

  /** Does the work, first creating the table if the work finds it missing. */
  static <T> T transactWithTable(Connector connector, String ddl, Work<T> work)
      throws SQLException {
    try {
      return transact(connector, work);
    } catch (SQLException e) {
      if (!SqlErrors.isMissingTable(e)) {
        throw e;
      }
    }
    SQLException notCreated = null;
    try {
      transact(connector, sql -> sql.update(ddl));
    } catch (SQLException e) {
      notCreated = e; // Another process may have created it meanwhile.
    }
    try {
      return transact(connector, work);
    } catch (SQLException e) {
      if (!SqlErrors.isMissingTable(e)) {
        throw e;
      }
      throw new IdUnavailableException(
          "idgen can neither use nor create its table: "
              + Messages.rootCause(requireNonNullElse(notCreated, e))
              + ".",
          "Run this, and grant SELECT, INSERT and UPDATE on the table, and DELETE too on a ticket"
              + " server: "
              + ddl
              + ";");
    }
  }

  /**
   * It goes past the pool: HikariCP closes a connection that says "not supported", as Derby's does.
   */
  private static int swapNetworkTimeout(Connection pooled, int millis) throws SQLException {
    // Spring's lazy proxy unwraps to itself, but its metadata leads past it.
    Connection connection = pooled.getMetaData().getConnection().unwrap(Connection.class);
    try {
      int before = connection.getNetworkTimeout();
      connection.setNetworkTimeout(Runnable::run, millis);
      return before;
    } catch (SQLFeatureNotSupportedException e) {
      return 0;
    }
  }

  int update(String statement, Object... arguments) throws SQLException {
    return execute(statement, arguments, PreparedStatement::executeUpdate);
  }

  List<String[]> query(String statement, Object... arguments) throws SQLException {
    return execute(statement, arguments, Sql::rowsOf);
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
      int timeoutSeconds = prepared.getQueryTimeout();
      prepared.setQueryTimeout(TIMEOUT_SECONDS);
      CleanUp restore =
          () -> {
            if (!connection.isClosed()) {
              prepared.setQueryTimeout(timeoutSeconds); // H2 keeps it for the whole connection.
            }
          };
      try (restore) {
        return execution.run(prepared);
      }
    }
  }
}
