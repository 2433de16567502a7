package dev.idgen;

/**
 * Makes IDs of one scheme. Every generator is thread-safe.
 *
 * @param <T> the Java type of an ID
 */
public interface IdGenerator<T> {

  /** Returns a new ID. */
  T nextId();
}
