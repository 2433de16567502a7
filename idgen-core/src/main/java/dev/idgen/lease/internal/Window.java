package dev.idgen.lease.internal;

import dev.idgen.IdUnavailableException;
import org.jspecify.annotations.Nullable;

/** The generator, as the lease sees it. All times are Unix milliseconds. */
public interface Window {

  /** Returns the wall clock, ignoring a forward jump until it has persisted. */
  long clockMillis();

  /** Returns the time that the next IDs need covered, which may be ahead of the clock. */
  long timeMillis();

  /**
   * Allows ticks on {@code nodeId} that begin at or after one time, and end by the other. The salt
   * varies where the sequence of a tick starts.
   */
  void open(int nodeId, long fromMillis, long untilMillis, long salt);

  /** Moves the open window's end, never back. */
  void extend(long untilMillis);

  /** Stops ID generation at once. Returns the end of the last tick used, or 0 if none was. */
  long seal();

  /** Reports how a round with the store went: null if it went well. */
  void report(@Nullable IdUnavailableException problem);

  /** Reports that the store has lost the lease record, or gone back to an older one. */
  void countLostRecord();
}
