package dev.idgen.lease.internal;

import dev.idgen.IdUnavailableException;
import dev.idgen.TimeSource;
import dev.idgen.lease.LeaseStore;
import java.security.SecureRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Lease} on the whole past of a node ID that has never been used. It has no heartbeat,
 * because the past stays its own when it expires. Instead, each round that finds the lease held
 * grants the time up to that round. {@link dev.idgen.snowflake.Backfill} says why this is safe. One
 * thread at a time may call it.
 */
public final class BackfillLease {
  /** Shorter than the probation of a node that claims the node ID after the record is lost. */
  private static final long GRANT_AHEAD_MILLIS = 1_000;

  /** The right to every tick of a node ID that ends by {@code untilMillis}. */
  public record Grant(int nodeId, long untilMillis) {}

  private final Lease lease;
  private final TimeSource time;
  private final Past past = new Past();

  /** Creates a lease that takes a node ID from {@code lowest} to {@code highest}. */
  public BackfillLease(
      LeaseStore store, LeaseTerms terms, int lowest, int highest, TimeSource time) {
    this(
        new TimeLimitedStore(store, Rounds.CALL_SECONDS),
        terms.forBackfill(lowest, highest),
        time,
        new SecureRandom());
  }

  /** Creates a lease that calls the store on the caller's thread, as a simulation needs. */
  public BackfillLease(
      LeaseStore store, LeaseTerms terms, TimeSource time, RandomGenerator random) {
    this.time = time;
    LeasePolicy policy = LeasePolicy.forBackfill(terms, random);
    this.lease = new Lease(store, terms, policy, past, time, random);
  }

  /**
   * Returns a grant that covers the present. It renews the lease, or claims an unused node ID if it
   * has none or another process has taken it over.
   */
  public Grant acquire() {
    past.beginRequest();
    Rounds.runUntil(() -> past.answered, lease, time);
    return past.grant();
  }

  /** Runs one round of {@link #acquire}, and returns null if more are needed. */
  public @Nullable Grant tryToAcquire() {
    past.beginRequest();
    lease.round();
    return past.answered ? past.grant() : null;
  }

  /**
   * Returns the node ID to the pool for the time after the last grant, and restores the record if
   * the store has lost it. If the store is unreachable, the lease expires.
   */
  public void release() {
    lease.release();
  }

  /** The lease opens or extends a window only in a round that has found the record intact. */
  private final class Past implements Window {
    boolean answered;
    private long wantedUntilMillis;
    private int nodeId;
    private long grantedUntilMillis;

    void beginRequest() {
      answered = false;
      wantedUntilMillis = timeMillis();
    }

    Grant grant() {
      return new Grant(nodeId, grantedUntilMillis);
    }

    @Override
    public long clockMillis() {
      return time.currentMillis();
    }

    @Override
    public long timeMillis() {
      return Math.max(wantedUntilMillis, clockMillis() + GRANT_AHEAD_MILLIS);
    }

    @Override
    public void open(int nodeId, long fromMillis, long untilMillis, long salt) {
      this.nodeId = nodeId;
      grantedUntilMillis = 0;
      extend(untilMillis);
    }

    @Override
    public void extend(long untilMillis) {
      grantedUntilMillis = Math.max(grantedUntilMillis, Math.min(wantedUntilMillis, untilMillis));
      answered = untilMillis >= wantedUntilMillis;
    }

    @Override
    public long seal() {
      return grantedUntilMillis;
    }

    @Override
    public void report(@Nullable IdUnavailableException problem) {}

    @Override
    public void countLostRecord() {}
  }
}
