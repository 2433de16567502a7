package dev.idgen.snowflake;

import dev.idgen.internal.PaddedLong;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The right to mint on one number, from a first word up to a limit, and the word that was taken
 * last. {@link Minter} says why this is safe.
 */
final class Span {
  /** Above every limit, with room for the increments of threads that have not seen the seal. */
  static final long SEALED = 1L << 62;

  static final long NO_READING = Long.MIN_VALUE;

  final int number;
  final long first;
  final PaddedLong word;

  /** Words from here on are outside the window. It only rises. */
  volatile long limit;

  /** Words below this need no further check. Racing threads write it, never above the limit. */
  volatile long ceiling;

  /** The clock reading that was last checked: while it lasts, a call only counts. */
  volatile long checkedMillis = NO_READING;

  /** How far the window covers a step forward of the clock, with time to spare. */
  volatile long followUpToMillis;

  /** Added to monotonic time, gives the time that the word may run a little ahead of. */
  volatile long paceOffsetMillis;

  /** Words that were passed over. It is raised before the word jumps, so it never lags. */
  final AtomicLong skipped = new AtomicLong();

  Span(int number, long first) {
    this.number = number;
    this.first = first;
    this.word = new PaddedLong(first - 1);
  }

  static Span sealed() {
    return new Span(0, SEALED + 1);
  }

  /** Takes the words {@code from..to}, if the last word taken is still {@code last}. */
  boolean take(long last, long from, long to) {
    long gap = from - last - 1;
    skipped.addAndGet(gap);
    if (word.compareAndSet(last, to)) {
      return true;
    }
    skipped.addAndGet(-gap);
    return false;
  }

  /** Returns how many IDs had been made when {@code last} was the word, or fewer during a race. */
  long made(long last) {
    return last >= SEALED ? 0 : last + 1 - first - skipped.get();
  }
}
