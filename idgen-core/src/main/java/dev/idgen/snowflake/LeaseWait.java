package dev.idgen.snowflake;

import dev.idgen.IdUnavailableException;
import org.jspecify.annotations.Nullable;

/**
 * Decides how long a call waits for a lease window: long while a renewal may be making progress,
 * and briefly once the store is known to be failing, so that an outage does not pile up threads.
 *
 * <p>Two setbacks in a row show that a store is failing, but not just after a pause of the process.
 * Its connections are then likely to be dead and its database asleep, and a few failed attempts are
 * how a renewal gets past that. All times are monotonic, and one thread at a time reports.
 */
final class LeaseWait {
  private static final long LONG_MILLIS = 15_000;
  private static final long BRIEF_MILLIS = 100;

  /** A lease reports more often than this, unless the process is paused or the store responds. */
  private static final long PAUSE_MILLIS = 4_000;

  private volatile long reportedAtMillis;
  private volatile boolean failing;
  private long patientUntilMillis;
  private boolean setback;

  /** Forgets all that was reported. */
  void reset(long nowMillis) {
    failing = false;
    setback = false;
    patientUntilMillis = nowMillis;
    reportedAtMillis = nowMillis;
  }

  /** Notes how a round went. A problem with no cause is the store's answer, so it is final. */
  void report(@Nullable IdUnavailableException problem, long nowMillis) {
    if (wasPaused(nowMillis)) {
      patientUntilMillis = nowMillis + LONG_MILLIS;
    }
    failing =
        setback
            && problem != null
            && (problem.getCause() == null || nowMillis >= patientUntilMillis);
    setback = problem != null;
    reportedAtMillis = nowMillis;
  }

  long limitMillis(long nowMillis) {
    return !wasPaused(nowMillis) && failing ? BRIEF_MILLIS : LONG_MILLIS;
  }

  private boolean wasPaused(long nowMillis) {
    return nowMillis - reportedAtMillis > PAUSE_MILLIS;
  }
}
