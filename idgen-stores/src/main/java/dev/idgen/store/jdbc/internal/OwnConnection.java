package dev.idgen.store.jdbc.internal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.pool.HikariPool;
import dev.idgen.internal.Threads;
import dev.idgen.store.internal.Idleness;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/**
 * A connection that HikariCP makes from a copy of a pool's settings, so that it logs in exactly as
 * the pool's do. One that differed could find another table, and so repeat a lease or a range.
 *
 * <p>The copy is a pool for this one connection, which stays borrowed: borrowing it for each call
 * would cost a validation, and the pool's back-off would delay a reconnection by up to 5 s.
 */
final class OwnConnection {
  private static final Logger LOG = System.getLogger("dev.idgen.store.jdbc");
  private static final long CONNECT_NANOS = SECONDS.toNanos(30);

  /** Shorter than HikariCP's first back-off, so that a failure is seen before it is repeated. */
  private static final long POLL_MILLIS = 5;

  private final ScheduledExecutorService housekeeper;
  private final HikariPool pool;
  private final Connection connection;
  private final long lifetimeNanos;
  private final long openedAtNanos = System.nanoTime();
  private final Idleness idleness = new Idleness();

  /** Connects, and then runs {@code check} every second until it is closed. */
  OwnConnection(HikariConfig application, Runnable check) throws SQLException {
    HikariConfig config = copyOf(application);
    lifetimeNanos = MILLISECONDS.toNanos(application.getMaxLifetime());
    housekeeper =
        Executors.newSingleThreadScheduledExecutor(
            task -> Threads.daemon(config.getPoolName(), task));
    config.setScheduledExecutor(housekeeper);
    pool = new HikariPool(config);
    try {
      connection = borrow(pool).unwrap(Connection.class);
    } catch (SQLException | RuntimeException e) {
      housekeeper.execute(this::shutDown);
      throw e;
    }
    var unused = housekeeper.scheduleWithFixedDelay(check, 1, 1, SECONDS);
  }

  private static HikariConfig copyOf(HikariConfig application) {
    HikariConfig config = new HikariConfig();
    application.copyStateTo(config);
    config.setPoolName(application.getPoolName() + "-idgen");
    config.setMinimumIdle(0);
    config.setMaximumPoolSize(1);
    config.setInitializationFailTimeout(-1);
    config.setLeakDetectionThreshold(0);
    config.setAutoCommit(true);
    config.setTransactionIsolation(null);
    config.setRegisterMbeans(false);
    config.setHealthCheckRegistry(null);
    // It refuses either of these setters while the other has a value.
    if (config.getMetricRegistry() != null) {
      config.setMetricRegistry(null);
    }
    config.setMetricsTrackerFactory(null);
    // This driver ignores the login timeout, and would wait for a silent server for ever. The copy
    // shares its driver properties with the application's pool, so the timeout goes into the URL.
    String url = config.getJdbcUrl();
    if (url.startsWith("jdbc:postgresql:") && !url.contains("socketTimeout=")) {
      config.setJdbcUrl(
          url + (url.contains("?") ? "&" : "?") + "socketTimeout=" + SqlDatabase.TIMEOUT_SECONDS);
    }
    return config;
  }

  /** HikariCP reports a failure to connect only as the cause of a timeout. */
  private Connection borrow(HikariPool from) throws SQLException {
    while (true) {
      try {
        return from.getConnection(POLL_MILLIS);
      } catch (SQLTransientConnectionException e) {
        if (e.getCause() != null || System.nanoTime() - openedAtNanos > CONNECT_NANOS) {
          throw e.getCause() instanceof SQLException cause
              ? cause
              : new SQLException("No connection could be opened", e.getCause());
        }
      }
    }
  }

  Connection use() {
    idleness.reset();
    return connection;
  }

  /** Returns whether it has gone unused, or is older than the pool lets its own connections get. */
  boolean isStale() {
    return idleness.isTooLong()
        || (lifetimeNanos > 0 && System.nanoTime() - openedAtNanos > lifetimeNanos);
  }

  void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      LOG.log(Level.DEBUG, "Could not close a connection", e);
    } finally {
      housekeeper.execute(this::shutDown);
    }
  }

  /** It waits for an attempt to connect, so it runs in the background. */
  private void shutDown() {
    try {
      pool.shutdown();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      housekeeper.shutdownNow();
    }
  }
}
