package dev.idgen.store.jdbc.internal;

import dev.idgen.IdUnavailableException;
import dev.idgen.Refusal;
import dev.idgen.internal.Messages;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs a store's transactions, creates its table, and adds a remedy to failures that have one. */
final class SqlDatabase {
  /** Long enough for a pooler's queue, and short enough to replace a connection that has died. */
  static final int TIMEOUT_SECONDS = 10;

  private static final Pattern EMBEDDED =
      Pattern.compile("jdbc:(sqlite|h2|hsqldb|derby):(?!\\w*:?//)");

  interface Work<T> {
    T run(Sql sql) throws SQLException;
  }

  private final Connector connector;
  private final int timeoutSeconds;
  private final String howToSelect;
  private volatile boolean embedded;

  /**
   * Creates a database that connects on first use.
   *
   * @param howToSelect how the user names another database, as a sentence with {@code %s} for the
   *     kind that is needed
   */
  SqlDatabase(Connector connector, int timeoutSeconds, String howToSelect) {
    this.connector = connector;
    this.timeoutSeconds = timeoutSeconds;
    this.howToSelect = howToSelect;
  }

  static boolean isEmbedded(@Nullable String url) {
    return url != null && EMBEDDED.matcher(url).lookingAt();
  }

  /** Returns whether the database runs inside this process; false until the first transaction. */
  boolean isEmbedded() {
    return embedded;
  }

  /** Commits if the work returns, and leaves the connection as it was found. */
  <T> T transact(Work<T> work) throws SQLException {
    try {
      return connector.withConnection(connection -> transact(connection, work));
    } catch (SQLException e) {
      if (SqlErrors.isReadOnly(e)) {
        throw new IdUnavailableException(
            "The database is read-only: " + Messages.rootCause(e) + ".",
            "Connect to the primary, without a read-only setting. Or: "
                + howToSelect.formatted("that is writable"),
            e);
      }
      throw e;
    } catch (RuntimeException e) {
      if (e instanceof Refusal) {
        throw e;
      }
      throw new IdUnavailableException(
          "The DataSource failed on idgen's background thread: " + Messages.rootCause(e) + ".",
          howToSelect.formatted("that needs no tenant or other thread-bound state")
              + " Or give a routing DataSource a default target.",
          e);
    }
  }

  /** Does the work, first creating the table if the work finds it missing. */
  <T> T transactWithTable(String ddl, Work<T> work) throws SQLException {
    try {
      return transact(work);
    } catch (UnusableTableException e) {
      return createAndRetry(ddl, work);
    }
  }

  /** A table that is closed to this user may be another user's, later in the search path. */
  private <T> T createAndRetry(String ddl, Work<T> work) throws SQLException {
    String notCreated = "";
    try {
      transact(sql -> sql.createTable(ddl));
    } catch (SQLException e) {
      // Another process may have created it meanwhile.
      notCreated = " Creating it failed: " + Messages.rootCause(e) + ".";
    }
    try {
      return transact(work);
    } catch (UnusableTableException e) {
      throw new IdUnavailableException(
          "idgen cannot use its table: " + Messages.rootCause(e) + "." + notCreated,
          "Grant SELECT, INSERT and UPDATE on the table, and on a ticket server also DELETE. If the"
              + " table is missing, create it first: "
              + ddl
              + ";",
          e);
    }
  }

  private <T> T transact(Connection connection, Work<T> work) throws SQLException {
    embedded = isEmbedded(connection.getMetaData().getURL());
    boolean autoCommit = connection.getAutoCommit();
    int networkTimeout = swapNetworkTimeout(connection, timeoutSeconds * 1_000 + 500);
    connection.setAutoCommit(false);
    Sql.CleanUp restore =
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
      T result = work.run(Sql.begin(connection, connector, timeoutSeconds));
      connection.commit();
      return result;
    }
  }

  /**
   * It bypasses the pool: HikariCP closes a connection that says "not supported", as Derby's does.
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
}
