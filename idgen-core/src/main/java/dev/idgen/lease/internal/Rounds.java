package dev.idgen.lease.internal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idgen.IdUnavailableException;
import dev.idgen.TimeSource;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Runs the rounds of a lease for a caller who waits, and decides when to give up. */
final class Rounds {
  /** How long one call to the store may take while a caller waits. */
  static final int CALL_SECONDS = 20;

  private static final int MAX_FAILURES = 5;
  private static final long MAX_FAILING_NANOS = SECONDS.toNanos(15);
  private static final long MAX_NANOS = SECONDS.toNanos(60);

  /** A store that is slow but responds gets these, however long they take. */
  private static final int MIN_ROUNDS = 20;

  private Rounds() {}

  /** Returns once {@code done} holds, or throws why it does not. */
  static void runUntil(BooleanSupplier done, Lease lease, TimeSource time) {
    long startedNanos = time.monotonicNanos();
    long lastSuccessNanos = startedNanos;
    int failures = 0;
    for (int round = 0; !done.getAsBoolean(); round++) {
      if (round >= MIN_ROUNDS && time.monotonicNanos() - startedNanos > MAX_NANOS) {
        throw new IdUnavailableException(
            "Could not claim a machine ID in the " + lease.storeName() + " store within 60 s.",
            "Check that the store keeps what is written, and start fewer processes at once.");
      }
      IdUnavailableException problem = lease.round();
      failures = problem == null ? 0 : failures + 1;
      if (problem == null) {
        lastSuccessNanos = time.monotonicNanos();
      } else if (problem.getCause() == null
          || failures == MAX_FAILURES
          || time.monotonicNanos() - lastSuccessNanos > MAX_FAILING_NANOS) {
        throw problem;
      }
      if (!done.getAsBoolean()) {
        time.sleep(MILLISECONDS.toNanos(pauseMillis(lease, problem)));
      }
    }
  }

  /**
   * A fleet that starts at once must not swamp its store, so only a lost race is retried soon, at a
   * random time that spreads out the rivals.
   */
  private static long pauseMillis(Lease lease, @Nullable IdUnavailableException problem) {
    if (problem != null) {
      return Lease.HEARTBEAT_MILLIS;
    }
    return lease.isClaimed()
        ? Math.min(lease.probationLeftMillis(), Lease.HEARTBEAT_MILLIS)
        : ThreadLocalRandom.current().nextLong(100);
  }
}
