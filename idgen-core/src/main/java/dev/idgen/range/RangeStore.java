package dev.idgen.range;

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
  record Block(long first, int count, int step) {}

  /**
   * Takes about {@code count} numbers, none below {@code startAt}, and has made that durable when
   * it returns. It is called on a background thread, so outside the caller's transaction.
   */
  Block reserve(String name, long startAt, int count) throws Exception;
}
