package dev.idgen.snowflake;

/**
 * Hands out the sequences of any tick, in any order of ticks, from 18 MiB of memory.
 *
 * <p>A tick always hashes to the same counter, and a counter only increases, so no tick gets the
 * same count twice. Ticks that share a counter share its room, which makes them full sooner and
 * does no other harm. The count is rotated by another part of the hash, so that {@code id % N} is
 * even when most ticks have one ID.
 *
 * <p>This class is not thread-safe.
 */
final class TickCounters {
  private static final int COUNTER_BITS = 23;
  private static final int SHORTCUT_BITS = 17;

  private final char[] counts = new char[1 << COUNTER_BITS];

  // Where the last search from a full tick ended, so that a million rows of one instant do not each
  // walk over the same full ticks. An entry that is overwritten costs only time.
  private final long[] shortcutFrom = new long[1 << SHORTCUT_BITS];
  private final long[] shortcutTo = new long[1 << SHORTCUT_BITS];

  private final long sequenceMask;
  private final int idsPerCounter;
  private final long salt;
  private long taken;

  TickCounters(int sequenceBits, long salt) {
    this.salt = salt;
    this.sequenceMask = (1L << sequenceBits) - 1;
    this.idsPerCounter = 1 << Math.min(sequenceBits, Character.SIZE - 1);
  }

  /** Returns half of the room in all counters, which keeps every search for room short. */
  long capacity() {
    return (long) idsPerCounter * counts.length / 2;
  }

  boolean isExhausted() {
    return taken == capacity();
  }

  /** Returns the first tick, from {@code tick} on, that has a sequence left. */
  long firstWithRoom(long tick) {
    if (hasRoom(tick)) {
      return tick;
    }
    int shortcut = (int) (hash(tick) >>> (Long.SIZE - SHORTCUT_BITS));
    long found = shortcutFrom[shortcut] == tick ? shortcutTo[shortcut] : tick;
    while (!hasRoom(found)) {
      found++;
    }
    shortcutFrom[shortcut] = tick;
    shortcutTo[shortcut] = found;
    return found;
  }

  /** Returns a sequence that {@code tick}, which must have room, has not been given before. */
  long take(long tick) {
    taken++;
    long hash = hash(tick);
    return (hash + counts[counterOf(hash)]++) & sequenceMask;
  }

  private boolean hasRoom(long tick) {
    return counts[counterOf(hash(tick))] < idsPerCounter;
  }

  private static int counterOf(long hash) {
    return (int) (hash >>> (Long.SIZE - COUNTER_BITS));
  }

  private long hash(long tick) {
    long mixed = (tick + salt) * 0x9e3779b97f4a7c15L;
    mixed = (mixed ^ mixed >>> 32) * 0xd6e8feb86659fd93L;
    return mixed ^ mixed >>> 32;
  }
}
