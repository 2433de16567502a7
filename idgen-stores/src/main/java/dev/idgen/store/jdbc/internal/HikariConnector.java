package dev.idgen.store.jdbc.internal;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * At most one connection outside a HikariCP pool, because every pooled one may be held by a
 * transaction that waits for an ID. The pool serves a call if that connection is stuck, or the
 * server has no room for it.
 */
final class HikariConnector implements Connector {
  private static final Pattern DATABASE_OF_ONE_CONNECTION =
      Pattern.compile("jdbc:(h2:mem:(;.*)?|sqlite:(\\?.*|.*(:memory:|mode=memory).*)?)");
  private static final Pattern SETTING = Pattern.compile("(?i)^\\s*SET\\s|search_path");
  private static final long TURN_WAIT_SECONDS = 2;
  private static final long BACK_OFF_NANOS = SECONDS.toNanos(30);

  private final HikariDataSource pool;
  private final ReentrantLock turn = new ReentrantLock(true);
  private volatile boolean disconnected;

  // These belong to the thread that has the turn.
  private @Nullable OwnConnection own;
  private long refusedAtNanos = System.nanoTime() - BACK_OFF_NANOS;

  HikariConnector(DataSource pool) {
    this.pool = (HikariDataSource) pool;
  }

  @Override
  public <T> T withConnection(Use<T> use) throws SQLException {
    if (wantsOwnConnection() && awaitTurn()) {
      try {
        disconnected = false;
        Connection connection = connect();
        if (connection != null) {
          return use.with(connection);
        }
      } catch (SQLException | RuntimeException e) {
        // The next connection follows a failover, and takes a changed password from the pool.
        disconnected |= !(e instanceof SQLException error && SqlErrors.isRoutine(error));
        throw e;
      } finally {
        closeIfUnwanted();
        turn.unlock();
      }
    }
    return Connector.borrowing(pool::getConnection).withConnection(use);
  }

  /**
   * On PostgreSQL the schema is a session's setting. A pooler in transaction mode loses it, and
   * with auto-commit off, so does the application's first rollback.
   */
  @Override
  public boolean selectsSchema() {
    return url().contains(":postgresql:") && (pool.getSchema() != null || initSqlIsSetting());
  }

  @Override
  public void selectSchema(Connection connection) throws SQLException {
    if (pool.getSchema() != null) {
      connection.setSchema(pool.getSchema());
    }
    if (initSqlIsSetting()) {
      try (Statement statement = connection.createStatement()) {
        statement.execute(pool.getConnectionInitSql());
      }
    }
  }

  /** A connection that is in use is closed when that use ends. */
  @Override
  public void disconnect() {
    disconnected = true;
    closeIfUnwanted();
  }

  boolean isEmbedded() {
    return SqlDatabase.isEmbedded(url());
  }

  /** A pool that has not started comes first, in case the server has room for only one of us. */
  private boolean wantsOwnConnection() {
    return pool.isRunning()
        && !pool.isClosed()
        && !url().isEmpty()
        && !DATABASE_OF_ONE_CONNECTION.matcher(url()).matches();
  }

  private boolean awaitTurn() throws SQLException {
    try {
      return turn.tryLock(TURN_WAIT_SECONDS, SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SQLException("Interrupted while waiting for a connection", e);
    }
  }

  /** Returns null if the pool should serve the call. */
  private @Nullable Connection connect() throws SQLException {
    closeIfUnwanted();
    if (own == null) {
      if (System.nanoTime() - refusedAtNanos < BACK_OFF_NANOS && hasIdleConnections()) {
        return null;
      }
      try {
        own = new OwnConnection(pool, this::closeIfUnwanted);
      } catch (SQLException e) {
        // A pool that has to connect too would only report the same error, much later.
        if (SqlErrors.isUnreachable(e) || pool.getHikariPoolMXBean().getTotalConnections() == 0) {
          throw e;
        }
        refusedAtNanos = System.nanoTime();
        return null;
      }
    }
    return own.use();
  }

  /** An open connection would keep an embedded database alive, or its files locked. */
  private void closeIfUnwanted() {
    if (turn.tryLock()) {
      try {
        if (own != null && (disconnected || pool.isClosed() || own.isStale() || isEmbedded())) {
          own.close();
          own = null;
        }
      } finally {
        turn.unlock();
      }
    }
  }

  private boolean hasIdleConnections() {
    return pool.getHikariPoolMXBean().getIdleConnections() > 0;
  }

  private boolean initSqlIsSetting() {
    return SETTING.matcher(requireNonNullElse(pool.getConnectionInitSql(), "")).find();
  }

  private String url() {
    return requireNonNullElse(pool.getJdbcUrl(), "");
  }
}
