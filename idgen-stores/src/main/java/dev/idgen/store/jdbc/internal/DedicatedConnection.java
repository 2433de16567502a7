package dev.idgen.store.jdbc.internal;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * At most one connection outside the application's pool, so that a store does not depend on a free
 * pooled connection. The pool serves a call if this connection is stuck or the server refuses it.
 *
 * <p>The connection is replaced after any failure, and once a minute, so that it follows a changed
 * address or password as the pool does.
 */
final class DedicatedConnection implements Connector {
  private static final Logger LOG = System.getLogger("dev.idgen.store.jdbc");
  private static final long TURN_WAIT_SECONDS = 2;
  private static final long LIFETIME_NANOS = SECONDS.toNanos(60);
  private static final long BACK_OFF_NANOS = SECONDS.toNanos(30);

  private final HikariConnector pool;
  private final ReentrantLock turn = new ReentrantLock(true);
  private volatile boolean keptOpen;

  // These belong to the thread that has the turn.
  private @Nullable Connection connection;
  private long openedAtNanos;
  private long refusedAtNanos = System.nanoTime() - BACK_OFF_NANOS;

  DedicatedConnection(HikariConnector pool) {
    this.pool = pool;
  }

  @Override
  public <T> T withConnection(Use<T> use) throws SQLException {
    if (!pool.canConnectOutside()) {
      closeIfIdle();
    } else if (awaitTurn()) {
      try {
        Connection own = open();
        if (own != null) {
          return use.with(own);
        }
      } catch (SQLException | RuntimeException e) {
        close();
        throw e;
      } finally {
        turn.unlock();
        if (!keptOpen) {
          closeIfIdle();
        }
      }
    }
    return pool.withConnection(use);
  }

  @Override
  public boolean selectSchema(Sql sql) throws SQLException {
    return pool.selectSchema(sql);
  }

  @Override
  public void keepOpen() {
    keptOpen = true;
  }

  /** A connection that is in use is closed when that use ends. */
  @Override
  public void disconnect() {
    keptOpen = false;
    closeIfIdle();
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
  private @Nullable Connection open() throws SQLException {
    long now = System.nanoTime();
    if (connection != null && now - openedAtNanos < LIFETIME_NANOS) {
      return connection;
    }
    close();
    if (now - refusedAtNanos < BACK_OFF_NANOS && pool.hasIdleConnections()) {
      return null;
    }
    try {
      connection = pool.connectOutside();
      openedAtNanos = now;
      return connection;
    } catch (SQLException e) {
      // A pool that has to connect too would only report the same error, much later.
      if (SqlErrors.isUnreachable(e) || !pool.hasConnections()) {
        throw e;
      }
      refusedAtNanos = now;
      return null;
    }
  }

  private void closeIfIdle() {
    if (turn.tryLock()) {
      try {
        close();
      } finally {
        turn.unlock();
      }
    }
  }

  private void close() {
    try (Connection unused = connection) {
      connection = null;
    } catch (SQLException e) {
      LOG.log(Level.DEBUG, "Could not close a connection", e);
    }
  }
}
