package dev.idgen.range;

import dev.idgen.internal.Messages;

/** Hands out blocks of numbers by name, and never the same number twice. */
@FunctionalInterface
public interface RangeStore {

  /**
   * The numbers {@code first}, {@code first + step} and so on.
   *
   * @param first the lowest number
   * @param count how many there are, at least 1
   * @param step the distance between two, at least 1
   */
  record Block(long first, int count, int step) {
    /** Refuses a block whose numbers would repeat, or not fit a {@code long}. */
    public Block {
      String remedy = "Correct the RangeStore.";
      Messages.checkRange("A block's count", count, 1, Integer.MAX_VALUE, remedy);
      Messages.checkRange("A block's step", step, 1, Integer.MAX_VALUE, remedy);
      Messages.checkRange(
          "A block's first number", first, 0, Long.MAX_VALUE - (count - 1L) * step, remedy);
    }
  }

  /**
   * Takes about {@code count} numbers, none below {@code startAt}, and has made that durable when
   * it returns. It is called on a background thread, so outside the caller's transaction.
   */
  Block reserve(String name, long startAt, int count) throws Exception;
}
