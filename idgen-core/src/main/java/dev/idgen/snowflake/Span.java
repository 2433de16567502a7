package dev.idgen.snowflake;

import dev.idgen.internal.Handles;
import dev.idgen.internal.PaddedLong;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * The right to generate IDs on one node ID, from a first {@code tickAndSequence} up to a limit, and
 * the value that was taken last. {@link Sequencer} says why this is safe.
 */
final class Span {
  /** Above every limit, with room for the increments of threads that have not seen the seal. */
  static final long SEALED = 1L << 62;

  static final long NO_READING = Long.MIN_VALUE;

  private static final VarHandle CEILING = Handles.ofLong(MethodHandles.lookup(), "ceiling");
  private static final VarHandle CHECKED = Handles.ofLong(MethodHandles.lookup(), "checkedMillis");

  final int nodeId;
  final long first;
  private final long salt;
  final PaddedLong tickAndSequence;

  /** Values from here on are outside the window. It only rises. */
  volatile long limit;

  /** The end of the window, from which the limit is derived. */
  volatile long untilMillis;

  /** Values below this need no further check. Racing threads write it, never above the limit. */
  volatile long ceiling;

  /** The clock reading that was last checked: while it lasts, a call only counts. */
  volatile long checkedMillis = NO_READING;

  /** How far the window covers a step forward of the clock, with time to spare. */
  volatile long followUpToMillis;

  /** Added to monotonic time, gives the time that the sequence may run a little ahead of. */
  volatile long paceOffsetMillis;

  Span(int nodeId, long first, long salt) {
    this.salt = salt;
    this.nodeId = nodeId;
    this.first = first;
    this.tickAndSequence = new PaddedLong(first - 1);
  }

  static Span sealed() {
    return new Span(0, SEALED + 1, 0);
  }

  /** Returns the value to take after {@code last}. */
  long firstFree(Bits bits, long last, long nowMillis) {
    long tickStart = bits.tickStartAt(nowMillis);
    return last >= tickStart ? last + 1 : firstOfTick(bits, tickStart);
  }

  /**
   * A tick that follows an idle one starts at a scattered point, because people shard by id % N.
   */
  long firstOfTick(Bits bits, long tickStart) {
    return tickStart + bits.scatter(tickStart, nodeId + salt);
  }

  /** Takes the values {@code from..to}, if the last value taken is still {@code last}. */
  boolean take(long last, long from, long to) {
    long gap = from - last - 1;
    tickAndSequence.addToTally(gap);
    if (tickAndSequence.compareAndSet(last, to)) {
      return true;
    }
    tickAndSequence.addToTally(-gap);
    return false;
  }

  /**
   * Lets the other calls of this millisecond only count. It needs no fence, since a thread that
   * sees older values just checks again.
   */
  void admit(long wallMillis, long newCeiling) {
    CEILING.setRelease(this, newCeiling);
    CHECKED.setRelease(this, wallMillis);
  }

  /** Returns how many IDs had been generated up to {@code last}, or fewer during a race. */
  long generated(long last) {
    return last >= SEALED ? 0 : last + 1 - first - tickAndSequence.tally();
  }
}
