package dev.idgen.internal;

import dev.idgen.TimeSource;
import java.util.random.RandomGenerator;

/**
 * Strictly increasing stamps for the wide schemes: Unix milliseconds above a 20-bit counter.
 *
 * <p>One atomic long holds both, so it only rises. A new millisecond starts its counter at a random
 * point of the lower half, which hides the rate. A full counter carries into the time; after a
 * clock rollback the counter simply continues. So no call waits or fails. A forward jump is
 * followed at once: it is usually a host that has woken up, and uniqueness needs no clock.
 */
public final class Stamps {
  public static final int COUNTER_BITS = 20;
  private static final long END_MILLIS = 1L << (63 - COUNTER_BITS);

  private final TimeSource time;
  private final RandomGenerator random;
  private final PaddedLong millisAndCounter = new PaddedLong(0);
  private volatile long checkedMillis = Long.MIN_VALUE;

  public Stamps(TimeSource time, RandomGenerator random) {
    this.time = time;
    this.random = random;
    Messages.checkRange(
        "The clock, in Unix milliseconds,",
        time.currentMillis(),
        0,
        END_MILLIS - 1,
        "Correct the system clock.");
  }

  public long next() {
    long wall = time.currentMillis();
    return wall == checkedMillis ? millisAndCounter.incrementAndGet() : nextInNewMillisecond(wall);
  }

  /** Discards what a restored process must not share with its copies, and keeps the order. */
  public void refresh() {
    Entropy.reseed(random);
  }

  private long nextInNewMillisecond(long wall) {
    long now = wall < END_MILLIS ? wall : 0; // A time that does not fit is never followed.
    long start = now << COUNTER_BITS | random.nextLong() >>> (65 - COUNTER_BITS);
    long last = millisAndCounter.get();
    while (last >> COUNTER_BITS < now && !millisAndCounter.compareAndSet(last, start)) {
      last = millisAndCounter.get();
    }
    checkedMillis = wall;
    return millisAndCounter.incrementAndGet();
  }
}
