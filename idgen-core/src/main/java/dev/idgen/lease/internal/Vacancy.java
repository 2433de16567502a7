package dev.idgen.lease.internal;

import dev.idgen.IdUnavailableException;
import dev.idgen.lease.LeaseStore;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A node ID that may be claimed.
 *
 * @param text its record as it was read, or null if it has none
 */
record Vacancy(int nodeId, @Nullable String text) {
  /** A reservation further ahead than this is a fault to investigate, not a timestamp for IDs. */
  static final long MAX_AHEAD_MILLIS = Duration.ofDays(1).toMillis();

  /** Returns the time below which the node ID may have been used. */
  long floorMillis() {
    LeaseRecord record = LeaseRecord.parse(text);
    return record == null ? 0 : record.untilMillis();
  }

  /** Finds vacancies. */
  interface Finder {

    /**
     * Returns a vacancy, or null if it is too early to say.
     *
     * @throws IdUnavailableException if there is none
     */
    @Nullable Vacancy find(LeaseStore store, long clockMillis) throws Exception;
  }
}
