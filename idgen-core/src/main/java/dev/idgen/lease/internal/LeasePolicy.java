package dev.idgen.lease.internal;

import dev.idgen.TimeSource;
import dev.idgen.lease.LeaseStore;
import dev.idgen.lease.internal.LeaseRecord.State;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/**
 * All that differs between a leased node ID, a pinned one and a backfill's. {@link Lease} runs the
 * same protocol for each. A store may learn only from its first call whether it can lose writes, so
 * it is asked each time.
 *
 * @param finders makes the finder for each claim
 * @param state what the record says of its holder
 * @param ownsThePast whether the span begins in 1970, and not at the claim
 * @param outlastsOutages whether the window is extended while the store is unreachable, on the
 *     operator's promise that the node ID has one holder
 * @param salted whether each claim starts its sequences elsewhere, which makes IDs unrepeatable
 * @param tickMillis the layout's tick
 * @param durableCheckMillis how often the record is read on a store that cannot lose writes
 * @param renewEveryMillis how often the record is written even if the window is long enough
 */
record LeasePolicy(
    Supplier<Vacancy.Finder> finders,
    State state,
    boolean ownsThePast,
    boolean outlastsOutages,
    boolean salted,
    long firstWindowMillis,
    long longestWindowMillis,
    long tickMillis,
    long durableCheckMillis,
    long renewEveryMillis) {
  static final long PROBATION_MILLIS = 3 * Lease.HEARTBEAT_MILLIS;

  private static final long YOUNG_WINDOW_MILLIS = 60_000;
  private static final long PINNED_WINDOW_MILLIS = 8_000;
  private static final long DURABLE_CHECK_MILLIS = 5_000;
  private static final long EVERY_ROUND = 0;
  private static final long NEVER = Long.MAX_VALUE;

  /** Every second heartbeat, so that {@link PinnedIdFinder} can see that the holder is alive. */
  private static final long PINNED_RENEWAL_MILLIS = 900;

  static LeasePolicy forGenerator(LeaseTerms terms, TimeSource time, RandomGenerator random) {
    boolean pinned = terms.pinned();
    return new LeasePolicy(
        () -> pinned ? new PinnedIdFinder(terms.lowest(), time) : new FreeIdFinder(terms, random),
        pinned ? State.PINNED : State.LEASED,
        /* ownsThePast= */ false,
        /* outlastsOutages= */ pinned,
        /* salted= */ !pinned,
        YOUNG_WINDOW_MILLIS,
        pinned ? PINNED_WINDOW_MILLIS : terms.durationMillis(),
        terms.tickMillis(),
        DURABLE_CHECK_MILLIS,
        pinned ? PINNED_RENEWAL_MILLIS : NEVER);
  }

  /** A backfill has no heartbeat, so its window is long from the start. */
  static LeasePolicy forBackfill(LeaseTerms terms, RandomGenerator random) {
    long windowMillis = Math.max(YOUNG_WINDOW_MILLIS, terms.durationMillis());
    return new LeasePolicy(
        () -> new UnusedIdFinder(terms, random),
        State.LEASED,
        /* ownsThePast= */ true,
        /* outlastsOutages= */ false,
        /* salted= */ false,
        windowMillis,
        windowMillis,
        terms.tickMillis(),
        EVERY_ROUND,
        NEVER);
  }

  /**
   * Returns how long the store must show a claim before it is trusted. A holder whose record was
   * lost may have used its current tick and the next, which matters if they are long.
   */
  long probationMillis(LeaseStore store) {
    return store.canForget()
        ? PROBATION_MILLIS + Math.max(0, 2 * tickMillis - Lease.HEARTBEAT_MILLIS)
        : 0;
  }

  long checkEveryMillis(LeaseStore store) {
    return store.canForget() ? EVERY_ROUND : durableCheckMillis;
  }

  /** A young process takes a short window, so that a crash loop cannot use up the node IDs. */
  long windowMillis(long ageMillis) {
    return Math.min(longestWindowMillis, Math.max(firstWindowMillis, 10 * ageMillis));
  }
}
