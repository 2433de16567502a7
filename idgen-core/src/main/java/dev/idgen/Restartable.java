package dev.idgen;

/**
 * Holds state that two copies of a process must not share: a lease, a range or buffered randomness.
 * Call {@link #stop} before a checkpoint and {@link #start} after a restore. The Spring Boot
 * starter does both for every such bean. A new instance is already started.
 */
public interface Restartable {

  /** Acquires new state, and returns when IDs can be generated. */
  void start();

  /**
   * Releases the state. By default that is {@link #start}, so calls are still served; a generator
   * that holds a lease fails them until it is started again.
   */
  default void stop() {
    start();
  }
}
