package dev.idgen.store.internal;

import java.time.Duration;

/** The time limit that a store sets on a client of its own. */
public final class Timeouts {
  /**
   * How long one server may take to accept a connection or to answer. It allows for a slow
   * handshake, and leaves time to pass over several silent addresses before startup fails.
   */
  public static final Duration RESPONSE = Duration.ofSeconds(5);

  private Timeouts() {}
}
