package dev.idgen.internal;

import dev.idgen.IdConfigurationException;
import java.time.Instant;

/** Turns an instant into a scheme's time field. */
public final class Instants {

  private Instants() {}

  /**
   * Returns the Unix milliseconds of an instant for which a caller wants an ID.
   *
   * @throws IdConfigurationException if it is before the epoch, or after the current millisecond
   */
  public static long pastMillis(Instant instant, long epochMillis, long nowMillis) {
    long millis = millisWithin(instant, epochMillis - 1, Math.max(epochMillis, nowMillis + 1));
    if (millis < epochMillis) {
      throw new IdConfigurationException(
          "The instant %s is before the epoch, %s."
              .formatted(instant, Instant.ofEpochMilli(epochMillis)),
          "Pass the epoch instead, or use a scheme or a Snowflake layout with an earlier epoch.");
    }
    if (millis > nowMillis) {
      throw new IdConfigurationException(
          "The instant %s is in the future: the clock shows %s."
              .formatted(instant, Instant.ofEpochMilli(nowMillis)),
          "Check the clock and the instant's time zone, or call nextId() instead.");
    }
    return millis;
  }

  /** Returns the Unix milliseconds of an instant, or the nearer bound if it is outside them. */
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
