package dev.idgen.store.jdbc.internal;

import dev.idgen.IdConfigurationException;
import dev.idgen.lease.internal.StoreCalls;
import dev.idgen.series.internal.SeriesStore;
import dev.idgen.store.jdbc.internal.SqlTable.Work;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * One row for each counter, changed under the row's lock in the caller's transaction or in one of
 * the store's own. No value is kept in memory, so whatever the database undoes is undone.
 */
public final class JdbcSeriesStore implements SeriesStore {
  private static final Logger LOG = System.getLogger("dev.idgen.series");
  private static final Duration OPENING_LIMIT = Duration.ofMinutes(1);
  private static final int SECONDS_TO_CONNECT = 5;
  private static final int REMEMBERED_ROWS = 1_024;

  private final Connector connector;
  private final SqlOptions options;
  private final String howToSelect;
  private final SqlTable revisions;

  /** The table of counters, for each time limit in seconds that statements on it have. */
  private final Map<Integer, SqlTable> counters = new ConcurrentHashMap<>();

  /** Some counters whose row is committed, by hash. To forget one costs a query. */
  private final AtomicReferenceArray<@Nullable Counter> committed =
      new AtomicReferenceArray<>(REMEMBERED_ROWS);

  private volatile boolean checksSnapshots;

  /**
   * Creates a store, which connects on first use.
   *
   * @param howToSelect how the user names another database, with {@code %s} for the kind needed
   */
  public JdbcSeriesStore(DataSource dataSource, SqlOptions options, String howToSelect) {
    this.connector = Connector.to(dataSource);
    this.options = options;
    this.howToSelect = howToSelect;
    this.revisions =
        database(SqlDatabase.TIMEOUT_SECONDS)
            .table(SeriesRows.REVISIONS, SeriesRows::revisionColumns);
  }

  @Override
  public List<Revision> revisions(String series) {
    return opening(
        series,
        () -> {
          checksSnapshots =
              counters(SqlDatabase.TIMEOUT_SECONDS)
                  .read(
                      (sql, table) -> {
                        sql.query("SELECT 1 FROM " + table + " WHERE 1 = 0"); // Creates it.
                        return SeriesRows.checksSnapshots(sql);
                      });
          return revisions.read((sql, table) -> SeriesRows.revisions(sql, table, series));
        });
  }

  @Override
  public void append(String series, int number, Revision revision) {
    opening(
        series,
        () -> {
          try {
            return revisions.write(
                (sql, table) -> SeriesRows.append(sql, table, series, number, revision));
          } catch (SQLException e) {
            if (!SqlErrors.isLostRace(e)) {
              throw e;
            }
            return 0;
          }
        });
  }

  @Override
  public OptionalLong advance(
      Counter counter, int count, long capacity, @Nullable Connection transaction) {
    return write(
        counter,
        transaction,
        (sql, table) -> {
          long last = SeriesRows.change(sql, table, counter, count, 0, checksSnapshots);
          if (last <= capacity) {
            return OptionalLong.of(last);
          }
          SeriesRows.change(sql, table, counter, -count, 0, checksSnapshots);
          return OptionalLong.empty();
        });
  }

  @Override
  public void raise(Counter counter, long value, @Nullable Connection transaction) {
    write(
        counter,
        transaction,
        (sql, table) -> SeriesRows.change(sql, table, counter, 0, value, checksSnapshots));
  }

  @Override
  public long read(Counter counter, @Nullable Connection transaction) {
    Work<Long> work = (sql, table) -> SeriesRows.read(sql, table, counter, "").orElse(0);
    int seconds = secondsFor(counter);
    try {
      return transaction == null
          ? apart(seconds, () -> counters(seconds).read(work))
          : work.run(new Sql(transaction, seconds), nameOfCounters());
    } catch (Exception e) {
      throw SeriesFailures.of(counter, e);
    }
  }

  @Override
  public void close() {
    connector.disconnect();
  }

  private <T> T write(Counter counter, @Nullable Connection transaction, Work<T> work) {
    int seconds = secondsFor(counter);
    try {
      if (transaction == null) {
        return apart(seconds, () -> commit(seconds, work));
      }
      if (transaction.getAutoCommit()) {
        throw new IdConfigurationException(
            "The series '%s' is gapless, but the connection is in auto-commit mode."
                .formatted(counter.series().name()),
            "Take the number in the transaction that stores it, or set gapless to false.");
      }
      Sql sql = new Sql(transaction, seconds);
      if (sql.dialect() == Dialect.MYSQL) {
        commitRow(counter);
      }
      return work.run(sql, nameOfCounters());
    } catch (Exception e) {
      throw SeriesFailures.of(counter, e);
    }
  }

  /** A pool at a high isolation level makes the store's own transactions conflict too. */
  private <T> T commit(int seconds, Work<T> work) throws SQLException {
    long beganNanos = System.nanoTime();
    while (true) {
      try {
        return counters(seconds).write(work);
      } catch (SQLException e) {
        if (!SqlErrors.isLostRace(e)
            || Duration.ofNanos(System.nanoTime() - beganNanos).toSeconds() >= seconds) {
          throw e;
        }
      }
    }
  }

  /**
   * When the transaction that inserted a row rolls back, InnoDB deadlocks those that wait for it.
   * So a counter's row is first committed at 0, apart from the caller. That insert waits only if
   * the row exists by now, and then it soon gives up. The caller's upsert is right either way.
   */
  private void commitRow(Counter counter) {
    int slot = Math.floorMod(counter.hashCode(), REMEMBERED_ROWS);
    if (counter.equals(committed.get(slot))) {
      return;
    }
    Work<Integer> insertIfMissing =
        (sql, table) ->
            SeriesRows.read(sql, table, counter, "").isPresent()
                ? 0
                : SeriesRows.insert(sql, table, counter, 0);
    try {
      apart(1, () -> counters(1).read(insertIfMissing));
      committed.set(slot, counter);
    } catch (Exception e) {
      LOG.log(Level.DEBUG, "The row of a counter was not committed in advance", e);
    }
  }

  /** It has been looked up when the first series was opened. */
  private String nameOfCounters() throws SQLException {
    return counters(SqlDatabase.TIMEOUT_SECONDS).name();
  }

  private SqlTable counters(int seconds) {
    return counters.computeIfAbsent(
        seconds, key -> database(seconds).table(SeriesRows.COUNTERS, SeriesRows::counterColumns));
  }

  private SqlDatabase database(int seconds) {
    return new SqlDatabase(connector, options, seconds, howToSelect);
  }

  private static int secondsFor(Counter counter) {
    return (int) counter.series().lockTimeout().toSeconds();
  }

  /** On another thread, no DataSource can hand out the connection of the caller's transaction. */
  private static <T> T apart(int seconds, Callable<T> call) throws Exception {
    return StoreCalls.within(Duration.ofSeconds((long) seconds + SECONDS_TO_CONNECT), call);
  }

  private static <T> T opening(String series, Callable<T> call) {
    try {
      return StoreCalls.within(OPENING_LIMIT, call);
    } catch (Exception e) {
      throw SeriesFailures.of(series, e);
    }
  }
}
