package dev.idgen.store.internal;

import dev.idgen.TimeSource;
import java.time.Duration;

/**
 * Tells when a connection has been unused for too long to be trusted. A holder is never silent for
 * that long unless its process was frozen, and by then a gateway may have dropped the connection
 * without a word. Connecting again is much quicker than finding that out.
 *
 * <p>It reads both clocks, since a suspended host stops the monotonic one. It is not thread-safe.
 */
public final class Idleness {
  private static final Duration LIMIT = Duration.ofSeconds(10);

  private final TimeSource time;
  private long usedAtNanos;
  private long usedAtMillis;

  public Idleness(TimeSource time) {
    this.time = time;
    reset();
  }

  public void reset() {
    usedAtNanos = time.monotonicNanos();
    usedAtMillis = time.currentMillis();
  }

  public boolean isTooLong() {
    return time.monotonicNanos() - usedAtNanos > LIMIT.toNanos()
        || time.currentMillis() - usedAtMillis > LIMIT.toMillis();
  }
}
