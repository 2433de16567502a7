package dev.idgen.internal;

import java.time.Instant;

/** Turns an instant into a scheme's time field, taking the nearer bound if it is outside. */
public final class Instants {

  private Instants() {}

  public static long millisWithin(Instant instant, long minMillis, long maxMillis) {
    if (instant.isBefore(Instant.ofEpochMilli(minMillis))) {
      return minMillis;
    }
    return instant.isAfter(Instant.ofEpochMilli(maxMillis)) ? maxMillis : instant.toEpochMilli();
  }

  /** Returns 48 bits of Unix milliseconds. */
  public static long millis48(Instant instant) {
    return millisWithin(instant, 0, (1L << 48) - 1);
  }

  /** Returns 32 bits of seconds since an epoch, unsigned. */
  public static int seconds32(Instant instant, long epochSeconds) {
    return (int) Math.min(Math.max(instant.getEpochSecond() - epochSeconds, 0), 0xffffffffL);
  }
}
