package dev.idgen.store.jdbc.internal;

import dev.idgen.IdUnavailableException;
import dev.idgen.Refusal;
import dev.idgen.internal.Messages;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs a store's transactions through JDBC. */
final class SqlDatabase extends SqlBackend {
  /** Long enough for a pooler's queue, and short enough to replace a connection that has died. */
  static final int TIMEOUT_SECONDS = 10;

  private static final Pattern EMBEDDED =
      Pattern.compile("jdbc:(sqlite|h2|hsqldb|derby):(?!\\w*:?//)");

  private final Connector connector;
  private final int timeoutSeconds;
  private volatile boolean embedded;

  SqlDatabase(Connector connector, SqlOptions options, int timeoutSeconds, String howToSelect) {
    super(options, howToSelect);
    this.connector = connector;
    this.timeoutSeconds = timeoutSeconds;
  }

  static boolean isEmbedded(@Nullable String url) {
    return url != null && EMBEDDED.matcher(url).lookingAt();
  }

  @Override
  protected boolean isEmbedded() {
    return embedded;
  }

  @Override
  boolean poolSelectsSchema() {
    return connector.selectsSchema();
  }

  @Override
  public void disconnect() {
    connector.disconnect();
  }

  @Override
  protected <T> T execute(Mode mode, Work<T> work) throws SQLException {
    try {
      return connector.withConnection(connection -> execute(connection, mode, work));
    } catch (SQLException e) {
      if (SqlErrors.isClosedPool(e)) {
        throw new IdUnavailableException(
            "The DataSource has been closed.",
            "Generate IDs before the application shuts down.",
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

  private <T> T execute(Connection connection, Mode mode, Work<T> work) throws SQLException {
    embedded = isEmbedded(connection.getMetaData().getURL());
    boolean inTransaction =
        mode == Mode.TRANSACTION || (mode == Mode.INSPECTION && poolSelectsSchema());
    boolean autoCommit = connection.getAutoCommit();
    int networkTimeout = swapNetworkTimeout(connection, timeoutSeconds * 1_000 + 500);
    Sql.CleanUp restore =
        () -> {
          if (!connection.isClosed()) {
            if (!connection.getAutoCommit()) {
              connection.rollback();
            }
            setAutoCommit(connection, autoCommit);
            swapNetworkTimeout(connection, networkTimeout);
          }
        };
    try (restore) {
      if (!autoCommit) {
        connection.commit(); // A pool's set-up may be pending, which our rollback would undo.
      }
      setAutoCommit(connection, !inTransaction);
      Sql sql = new Sql(connection, timeoutSeconds);
      if (mode == Mode.TRANSACTION) {
        return commit(connection, sql, work);
      }
      if (inTransaction) {
        connector.selectSchema(connection);
      }
      return work.run(sql);
    }
  }

  /** With {@code synchronous_commit=off}, a crash would lose what the caller has been told. */
  private static <T> T commit(Connection connection, Sql sql, Work<T> work) throws SQLException {
    if (sql.dialect() == Dialect.POSTGRESQL) {
      sql.update("SET LOCAL synchronous_commit = 'on'");
    }
    T result = work.run(sql);
    connection.commit();
    return result;
  }

  /** MySQL's driver sends a statement even if nothing changes. */
  private static void setAutoCommit(Connection connection, boolean on) throws SQLException {
    if (connection.getAutoCommit() != on) {
      connection.setAutoCommit(on);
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
