package dev.idgen.lease.internal;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idgen.IdUnavailableException;
import dev.idgen.TimeSource;
import dev.idgen.internal.Messages;
import dev.idgen.lease.LeaseStore;
import dev.idgen.lease.internal.LeaseRecord.State;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a pinned node ID is vacant. A record that was not released is watched, since only
 * its renewal, and no clock, tells a live holder from one that crashed.
 */
final class PinnedIdFinder implements Vacancy.Finder {
  private static final long WATCH_NANOS = SECONDS.toNanos(3);

  private final int nodeId;
  private final TimeSource time;
  private @Nullable String watched;
  private long watchedSinceNanos;
  private boolean moved;

  PinnedIdFinder(int nodeId, TimeSource time) {
    this.nodeId = nodeId;
    this.time = time;
  }

  @Override
  public @Nullable Vacancy find(LeaseStore store, long clockMillis) throws Exception {
    String before = watched;
    watched = null; // A failed read starts the watch again: the holder may have been cut off too.
    String text = store.read(Integer.toString(nodeId));
    if (text == null) {
      return new Vacancy(nodeId, null);
    }
    String subject = "Machine ID " + nodeId + " in the " + store.name() + " store";
    LeaseRecord record = LeaseRecord.parse(text);
    if (record == null) {
      throw new IdUnavailableException(
          subject + " has a record that this release cannot read: " + Messages.quote(text) + ".",
          "Upgrade idgen, or use another machine ID.");
    }
    Instant reservedUntil = Instant.ofEpochMilli(record.untilMillis());
    if (record.state() == State.LEASED && record.untilMillis() > clockMillis) {
      throw new IdUnavailableException(
          subject + " is leased to " + record.holder() + " until " + reservedUntil + ".",
          "Stop that process, or keep leases away from pinned machine IDs with idgen.lease.range.");
    }
    if (record.untilMillis() > clockMillis + Vacancy.MAX_AHEAD_MILLIS) {
      throw new IdUnavailableException(
          subject + " is reserved until " + reservedUntil + ", over a day ahead of this clock.",
          "Correct the system clock, or use another machine ID. If no ID of that time was kept,"
              + " reset the reservation by deleting record "
              + nodeId
              + " from the store.");
    }
    if (record.state() == State.PINNED && !isUnchanged(before, text)) {
      if (moved) {
        throw new IdUnavailableException(
            subject + " is in use by " + record.holder() + ", which is still renewing it.",
            "Stop that process, or give each its own machine ID with idgen.machine-id.value or"
                + " idgen.machine-id.offset.");
      }
      return null;
    }
    return new Vacancy(nodeId, text);
  }

  private boolean isUnchanged(@Nullable String before, String text) {
    watched = text;
    if (!text.equals(before)) {
      moved = before != null;
      watchedSinceNanos = time.monotonicNanos();
    }
    return time.monotonicNanos() - watchedSinceNanos >= WATCH_NANOS;
  }
}
