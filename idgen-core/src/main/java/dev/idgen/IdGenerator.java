package dev.idgen;

/**
 * Generates IDs of one scheme. Every generator is thread-safe. The Snowflake and range generators
 * return a primitive {@code long}, so where this type is needed pass their {@code nextId} method.
 *
 * @param <T> the Java type of an ID
 */
@FunctionalInterface
public interface IdGenerator<T> {

  /** Returns a new ID. */
  T nextId();
}
