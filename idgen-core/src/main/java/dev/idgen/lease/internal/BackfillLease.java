package dev.idgen.lease.internal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idgen.IdUnavailableException;
import dev.idgen.TimeSource;
import dev.idgen.internal.Messages;
import dev.idgen.internal.Threads;
import dev.idgen.lease.LeaseStore;
import dev.idgen.lease.internal.LeaseRecord.State;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A lease on the whole past of a node ID that has never been used. It has no heartbeat, because the
 * past stays its own when it expires. {@link dev.idgen.snowflake.Backfill} says why this is safe.
 * One thread at a time may call it.
 */
public final class BackfillLease {
  private static final Logger LOG = System.getLogger("dev.idgen.lease");

  /** Shorter than the probation of a node that claims the node ID after the record is lost. */
  private static final long GRANT_AHEAD_MILLIS = 1_000;

  private static final long MIN_DURATION_MILLIS = 60_000;
  private static final long TIMEOUT_NANOS = SECONDS.toNanos(60);
  private static final int CALL_SECONDS = 20;
  private static final int MAX_FAILURES = 5;

  /** The right to every tick of a node ID that ends by {@code untilMillis}. */
  public record Grant(int nodeId, long untilMillis) {}

  private final TimeLimitedStore store;
  private final LeaseTerms terms;
  private final int lowest;
  private final int highest;
  private final TimeSource time;
  private final RandomGenerator random = new SecureRandom();

  private int nodeId;
  private @Nullable LeaseRecord record;
  private boolean onProbation;
  private long grantedUntilMillis;

  /** Creates a lease that takes a node ID from {@code lowest} to {@code highest}. */
  public BackfillLease(
      LeaseStore store, LeaseTerms terms, int lowest, int highest, TimeSource time) {
    this.store =
        new TimeLimitedStore(store, task -> Threads.daemon("idgen-store", task), delay -> {});
    this.store.limitTo(CALL_SECONDS);
    this.terms = terms;
    this.lowest = lowest;
    this.highest = highest;
    this.time = time;
  }

  /**
   * Returns a grant that covers the present. It renews the lease, or claims an unused node ID if it
   * has none or another process has taken it over.
   */
  public Grant acquire() {
    long startedNanos = time.monotonicNanos();
    int failures = 0;
    while (time.monotonicNanos() - startedNanos < TIMEOUT_NANOS) {
      try {
        if (round()) {
          return new Grant(nodeId, grantedUntilMillis);
        }
        time.sleep(MILLISECONDS.toNanos(random.nextLong(1, 20))); // Spreads out rivals.
      } catch (IdUnavailableException e) {
        throw e;
      } catch (Exception e) {
        if (++failures == MAX_FAILURES || e instanceof TimeoutException) {
          throw new IdUnavailableException(
              "The backfill could not write to the %s lease store: %s."
                  .formatted(store.name(), Messages.rootCause(e)),
              "Bring the store back online, or correct its permissions, and try again.",
              e);
        }
        time.sleep(MILLISECONDS.toNanos(Lease.HEARTBEAT_MILLIS));
      }
    }
    throw new IdUnavailableException(
        "The backfill could not claim a machine ID in the " + store.name() + " store within 60 s.",
        "Check that the store keeps what is written, and try again.");
  }

  /** Writes the record once, and returns whether that extended the grant. */
  private boolean round() throws Exception {
    if (record == null) {
      nodeId = unusedNodeId();
      String token = HexFormat.of().toHexDigits(random.nextLong());
      record = new LeaseRecord(State.LEASED, token, 0, 0, terms.holder() + "/backfill");
    }
    long grantUntil = Math.max(grantedUntilMillis, time.currentMillis() + GRANT_AHEAD_MILLIS);
    String stored = store.read(key());
    if (isAnothers(stored, record)) {
      record = null;
      return false;
    }
    onProbation |= stored == null && store.canForget();
    long until = grantUntil + Math.max(MIN_DURATION_MILLIS, terms.durationMillis());
    record = record.with(State.LEASED, Math.max(until, record.untilMillis() + 1));
    if (!store.compareAndSet(key(), stored, record.text())) {
      return false;
    }
    if (onProbation) {
      time.sleep(MILLISECONDS.toNanos(Lease.PROBATION_MILLIS));
      onProbation = false;
      return false;
    }
    grantedUntilMillis = grantUntil;
    return true;
  }

  /** Ordinals take the lowest node IDs and leases the upper half, so this starts between them. */
  private int unusedNodeId() throws Exception {
    Set<String> used = store.list().keySet();
    int middle = (lowest + highest + 1) >>> 1;
    int quarter = (lowest + middle) >>> 1;
    for (int[] part : new int[][] {{quarter, middle}, {middle, highest + 1}, {lowest, quarter}}) {
      int size = part[1] - part[0];
      int offset = random.nextInt(Math.max(1, size));
      for (int i = 0; i < size; i++) {
        int candidate = part[0] + (offset + i) % size;
        if (!used.contains(Integer.toString(candidate))) {
          return candidate;
        }
      }
    }
    throw new IdUnavailableException(
        "A backfill needs a machine ID that has never been used, but the %s store has a record of each from %s to %s."
            .formatted(store.name(), lowest, highest),
        "Widen idgen.lease.range. Do not delete lease records, which protect existing IDs.");
  }

  /**
   * Returns the node ID to the pool for the time after the last grant, and restores the record if
   * the store has lost it. If the store is unreachable, the lease expires.
   */
  public void release() {
    if (record == null) {
      return;
    }
    try {
      String stored = store.read(key());
      if (!isAnothers(stored, record)) {
        store.compareAndSet(key(), stored, record.with(State.RELEASED, grantedUntilMillis).text());
      }
    } catch (Exception e) {
      LOG.log(
          Level.WARNING,
          "The backfill could not release machine ID " + nodeId + ": " + Messages.rootCause(e));
    }
  }

  private static boolean isAnothers(@Nullable String stored, LeaseRecord ours) {
    return stored != null && !ours.isSameClaim(LeaseRecord.parse(stored));
  }

  private String key() {
    return Integer.toString(nodeId);
  }
}
