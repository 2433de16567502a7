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
}
