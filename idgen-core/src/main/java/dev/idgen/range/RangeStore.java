package dev.idgen.range;

import dev.idgen.internal.Messages;

/** Allocates blocks of IDs for named ranges, and never the same ID twice. */
@FunctionalInterface
public interface RangeStore {

  /**
   * The IDs {@code first}, {@code first + step} and so on.
   *
   * @param first the lowest ID
   * @param count the number of IDs, at least 1
   * @param step the distance between two IDs, at least 1
   */
  record Block(long first, int count, int step) {
    /** Rejects a block whose IDs would repeat or would not fit in a {@code long}. */
    public Block {
      String remedy = "Correct the RangeStore.";
      Messages.checkRange("A block's count", count, 1, Integer.MAX_VALUE, remedy);
      Messages.checkRange("A block's step", step, 1, Integer.MAX_VALUE, remedy);
      Messages.checkRange(
          "A block's first number", first, 0, Long.MAX_VALUE - (count - 1L) * step, remedy);
    }
  }

  /**
   * Allocates about {@code count} IDs, none below {@code startAt}, and commits the allocation
   * before it returns. It is called on a background thread, outside the caller's transaction.
   *
   * <p>The blocks of a range should rise. If a block is not above the earlier ones with which it
   * could share an ID, the generator discards it and calls again with a higher {@code startAt}. A
   * call that takes over a minute is interrupted, so give blocking I/O a timeout.
   */
  Block reserve(String name, long startAt, int count) throws Exception;
}
