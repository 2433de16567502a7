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
final class SqlDatabase extends SqlBackend<Sql> {
  /** Long enough for a pooler's queue, and short enough to replace a connection that has died. */
  static final int TIMEOUT_SECONDS = 10;

  private static final Pattern EMBEDDED =
      Pattern.compile("jdbc:(sqlite|h2|hsqldb|derby):(?!\\w*:?//)");

  final Connector connector;
  private final int timeoutSeconds;
  private volatile boolean embedded;

  /** Creates a database that connects on first use. */
  SqlDatabase(Connector connector, int timeoutSeconds, String howToSelect) {
    super(howToSelect);
    this.connector = connector;
    this.timeoutSeconds = timeoutSeconds;
  }

  static boolean isEmbedded(@Nullable String url) {
    return url != null && EMBEDDED.matcher(url).lookingAt();
  }

  /** It is false until the first transaction. */
  @Override
  protected boolean isEmbedded() {
    return embedded;
  }

  @Override
  protected <T> T execute(Work<? super Sql, T> work) throws SQLException {
    try {
      return connector.withConnection(connection -> transact(connection, work));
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

  private <T> T transact(Connection connection, Work<? super Sql, T> work) throws SQLException {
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
