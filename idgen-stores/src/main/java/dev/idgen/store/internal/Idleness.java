package dev.idgen.store.internal;

import java.time.Duration;

/**
 * Tells when a connection has been unused for too long to be trusted. A holder is never silent for
 * that long unless its process was frozen, and by then a gateway may have dropped the connection
 * without a word. Connecting again is much quicker than finding that out.
 *
 * <p>It reads both clocks, since a suspended host stops the monotonic one. It is not thread-safe.
 */
public final class Idleness {
  public static final Duration LIMIT = Duration.ofSeconds(10);

  private long usedAtNanos = System.nanoTime();
  private long usedAtMillis = System.currentTimeMillis();

  public void reset() {
    usedAtNanos = System.nanoTime();
    usedAtMillis = System.currentTimeMillis();
  }

  public boolean isTooLong() {
    return System.nanoTime() - usedAtNanos > LIMIT.toNanos()
        || System.currentTimeMillis() - usedAtMillis > LIMIT.toMillis();
  }
}
