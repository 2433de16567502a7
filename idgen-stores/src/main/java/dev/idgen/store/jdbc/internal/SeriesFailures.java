package dev.idgen.store.jdbc.internal;

import dev.idgen.IdUnavailableException;
import dev.idgen.Refusal;
import dev.idgen.internal.Messages;
import dev.idgen.series.internal.SeriesStore.Counter;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.util.Set;

/**
 * Explains the failures of a series. Drivers differ in the types that they throw, so a failure that
 * a new transaction may overcome gets the standard transient type as its cause.
 */
final class SeriesFailures {
  /**
   * PostgreSQL's cancelled statement and its lock timeout; MySQL's lock timeout, in two drivers.
   */
  private static final Set<String> TIMEOUTS =
      Set.of("57014/0", "55P03/0", "40001/1205", "HY000/1205");

  private SeriesFailures() {}

  static RuntimeException of(Counter counter, Exception failure) {
    String series = counter.series().name();
    if (!(failure instanceof SQLException e)) {
      return of(series, failure);
    }
    String subject =
        "The counter of the series '%s' (scope %s, period '%s')"
            .formatted(series, Messages.quote(counter.scope()), counter.period());
    if (e instanceof SQLTimeoutException
        || TIMEOUTS.contains(e.getSQLState() + "/" + e.getErrorCode())) {
      return new IdUnavailableException(
          "%s was not free in time: the lock timeout is %d s."
              .formatted(subject, counter.series().lockTimeout().toSeconds()),
          "Roll back and try again. Another transaction holds the counter until it ends, so take"
              + " numbers late, and never in a REQUIRES_NEW transaction inside one that has a"
              + " number. To wait longer, raise idgen.series."
              + series
              + ".lock-timeout.",
          new SQLTimeoutException(e.getMessage(), e.getSQLState(), e.getErrorCode(), e));
    }
    if (SqlErrors.isLostRace(e)) {
      return new IdUnavailableException(
          subject + " was changed or locked by another transaction: " + Messages.rootCause(e) + ".",
          "Roll back and run the transaction again. No number is lost.",
          new SQLTransactionRollbackException(e.getMessage(), "40001", e.getErrorCode(), e));
    }
    if (e instanceof UnusableTableException) {
      return new IdUnavailableException(
          subject + " is out of this transaction's reach: " + Messages.rootCause(e) + ".",
          "Use the database that the series was opened in, and grant SELECT, INSERT and UPDATE on "
              + SeriesRows.COUNTERS
              + ". If connections differ in their schema, set idgen.jdbc.schema.",
          e);
    }
    return of(series, e);
  }

  static RuntimeException of(String series, Exception failure) {
    if (failure instanceof RuntimeException refusal && failure instanceof Refusal) {
      return refusal;
    }
    return new IdUnavailableException(
        "The database failed for the series '%s': %s."
            .formatted(series, Messages.rootCause(failure)),
        "Check that the database is reachable, and that neither it nor the transaction is"
            + " read-only.",
        failure);
  }
}
