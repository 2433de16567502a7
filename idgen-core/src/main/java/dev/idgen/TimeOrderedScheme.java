package dev.idgen;

import java.time.Instant;

/**
 * A scheme whose IDs sort by time, so that a span of time is a range of keys: {@code id between
 * lowest(from) and highest(to)}. Both bounds include the whole tick that holds the instant. An
 * instant outside the scheme's time is taken as its first or last tick.
 *
 * @param <T> the Java type of an ID
 */
public interface TimeOrderedScheme<T> extends IdScheme {

  /** Returns the lowest ID of the tick that holds {@code instant}. */
  T lowest(Instant instant);

  /** Returns the highest ID of the tick that holds {@code instant}. */
  T highest(Instant instant);

  /**
   * Returns the time of an ID. The built-in schemes read it without parsing the other fields.
   *
   * @throws InvalidIdException if the value is not an ID of this scheme, or holds no time
   */
  default Instant timestampOf(T id) {
    Instant timestamp = parse(id.toString()).timestamp();
    if (timestamp == null) {
      throw new InvalidIdException("The ID holds no time.");
    }
    return timestamp;
  }
}
