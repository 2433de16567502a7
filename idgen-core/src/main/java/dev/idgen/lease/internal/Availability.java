package dev.idgen.lease.internal;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Whether a node ID may be leased, from the best choice to none. */
enum Availability {
  /** Never used, released, or expired for over a day. */
  FREE,
  /** Its holder crashed; or is alive, and the store was restored to before its last renewal. */
  EXPIRED,
  /** Released by a process whose clock was ahead, so its next IDs would be ahead too. */
  RELEASED_AHEAD,
  /** Leased, pinned, reserved for over a day ahead, or in a format of a later release. */
  TAKEN;

  /** A release covers the ticks that its holder had borrowed. */
  private static final long BORROWED_MILLIS = 2_000;

  private static final long LONG_EXPIRED_MILLIS = Duration.ofDays(1).toMillis();

  static Availability of(@Nullable String text, long clockMillis) {
    LeaseRecord record = LeaseRecord.parse(text);
    if (record == null) {
      return text == null ? FREE : TAKEN;
    }
    long aheadMillis = record.untilMillis() - clockMillis;
    return switch (record.state()) {
      case PINNED -> TAKEN;
      case LEASED -> aheadMillis > 0 ? TAKEN : -aheadMillis > LONG_EXPIRED_MILLIS ? FREE : EXPIRED;
      case RELEASED ->
          aheadMillis > Vacancy.MAX_AHEAD_MILLIS
              ? TAKEN
              : aheadMillis > BORROWED_MILLIS ? RELEASED_AHEAD : FREE;
    };
  }
}
