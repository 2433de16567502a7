package dev.idgen.internal;

import dev.idgen.TimeSource;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The wall clock, checked against monotonic time.
 *
 * <p>A pause moves both clocks and a clock change moves one, so their difference tells the two
 * apart. A forward jump is held back, and time continues from the old difference, until the jump
 * has persisted: a generator cannot return from a future that it has used. A further jump does not
 * restart that wait, or a host that is suspended again and again would never catch up. A rollback
 * is reported as it is, and the old difference is kept meanwhile, so that the clock's return is not
 * mistaken for a jump.
 *
 * <p>Threads may race on every field. Uniqueness does not depend on this class, only the accuracy
 * of an ID's time.
 */
public final class GuardedClock {
  private static final Logger LOG = System.getLogger("dev.idgen.clock");
  private static final VarHandle HIGH = Handles.ofLong(MethodHandles.lookup(), "highMillis");
  private static final long STEP_MILLIS = 1_000;
  private static final long LASTING_MILLIS = 3_000;

  /**
   * A forward jump that is not yet followed. It stays the target while the lease moves to cover it.
   *
   * @param further the latest jump on top of it
   */
  private record Step(long offsetMillis, long seenAtMillis, @Nullable Step further) {
    boolean isNear(long offset) {
      return Math.abs(offset - offsetMillis) <= STEP_MILLIS;
    }

    /** A bad reading is taken back. It does not stand for a second and then jump further. */
    boolean hasLasted(long monotonic) {
      return monotonic - seenAtMillis >= LASTING_MILLIS
          || (further != null && further.seenAtMillis - seenAtMillis >= STEP_MILLIS);
    }
  }

  private final TimeSource time;
  private volatile long highMillis = Long.MIN_VALUE;
  private final AtomicBoolean behind = new AtomicBoolean();
  private final AtomicLong rollbacks = new AtomicLong();
  private volatile long offsetMillis;
  private volatile @Nullable Step step;

  /** A reading below this is too near the last one that was checked to be a step forward. */
  private volatile long plausibleUntilMillis = Long.MIN_VALUE;

  public GuardedClock(TimeSource time) {
    this.time = time;
    trust();
  }

  /** Takes the wall clock as it is, as after a restore, when monotonic time means nothing. */
  public void trust() {
    long monotonic = monotonicMillis();
    long wall = time.currentMillis();
    offsetMillis = wall - monotonic;
    raiseHigh(wall);
  }

  /**
   * Returns the time to use. It is below an earlier {@link #highMillis} only after a rollback. A
   * forward jump is not followed past {@code followUpToMillis}.
   */
  public long read(long followUpToMillis) {
    long high = highMillis;
    long monotonic = monotonicMillis();
    long wall = time.currentMillis();
    if (wall - monotonic - offsetMillis > STEP_MILLIS) {
      monotonic = monotonicMillis(); // Rules out a pause between the two readings.
    }
    if (wall - monotonic - offsetMillis > STEP_MILLIS) {
      Step seen = noteStep(wall - monotonic, monotonic);
      long target = seen.further == null ? wall : monotonic + seen.offsetMillis;
      if (seen.hasLasted(monotonic) && target < followUpToMillis) {
        offsetMillis = target - monotonic;
        step = seen.further;
        LOG.log(
            Level.INFO,
            "IDs now follow the clock's forward jump to " + Instant.ofEpochMilli(target));
      }
      if (wall - monotonic - offsetMillis > STEP_MILLIS) {
        return raiseHigh(monotonic + offsetMillis);
      }
    }
    if (step != null) {
      step = null;
    }
    noteLag(high - wall);
    plausibleUntilMillis = wall >= high ? wall + STEP_MILLIS / 2 : Long.MIN_VALUE;
    if (wall >= high) {
      offsetMillis = wall - monotonic;
      raiseHigh(wall);
    }
    return wall;
  }

  /**
   * Accepts the caller's own reading of the wall clock, without reading monotonic time, if it can
   * be neither a rollback nor a step forward. Otherwise the caller must use {@link #read}.
   */
  public boolean advanceTo(long wallMillis) {
    long high = highMillis;
    return wallMillis >= high
        && wallMillis < plausibleUntilMillis
        && HIGH.compareAndSet(this, high, wallMillis);
  }

  private long raiseHigh(long millis) {
    long high = highMillis;
    while (high < millis && !HIGH.compareAndSet(this, high, millis)) {
      high = highMillis;
    }
    return Math.max(high, millis);
  }

  /** Returns the latest time that was accepted. */
  public long highMillis() {
    return highMillis;
  }

  /**
   * Returns where the first persistent jump that is not yet followed leads, or 0 if there is none.
   */
  public long nextStepMillis() {
    return leadsTo(step);
  }

  /** Returns the same for the last such jump. */
  public long lastStepMillis() {
    Step seen = step;
    return seen == null ? 0 : Math.max(leadsTo(seen), leadsTo(seen.further));
  }

  private long leadsTo(@Nullable Step seen) {
    long monotonic = monotonicMillis();
    return seen != null && seen.hasLasted(monotonic) ? monotonic + seen.offsetMillis : 0;
  }

  /** Returns the number of clock rollbacks. */
  public long rollbacks() {
    return rollbacks.get();
  }

  public long monotonicMillis() {
    return Math.floorDiv(time.monotonicNanos(), 1_000_000);
  }

  /** Notes a reading that is ahead, and returns the first step that it confirms. */
  private Step noteStep(long offset, long monotonic) {
    Step seen = step;
    if (seen == null || offset < seen.offsetMillis - STEP_MILLIS) {
      seen = newStep(offset, monotonic);
    } else if (seen.isNear(offset)) {
      seen = new Step(seen.offsetMillis, seen.seenAtMillis, null);
    } else if (seen.further == null || !seen.further.isNear(offset)) {
      seen = new Step(seen.offsetMillis, seen.seenAtMillis, newStep(offset, monotonic));
    }
    step = seen;
    return seen;
  }

  private Step newStep(long offset, long monotonic) {
    LOG.log(
        Level.WARNING,
        "The clock stepped forward by "
            + (offset - offsetMillis)
            + " ms; IDs follow once the change has persisted for 3 s");
    return new Step(offset, monotonic, null);
  }

  private void noteLag(long lagMillis) {
    boolean lags = lagMillis > 0;
    if (behind.get() == lags || !behind.compareAndSet(!lags, lags)) {
      return;
    }
    if (lags) {
      rollbacks.incrementAndGet();
      LOG.log(Level.WARNING, "Clock rollback: the clock stepped back by " + lagMillis + " ms");
    } else {
      LOG.log(Level.INFO, "The clock has caught up");
    }
  }
}
