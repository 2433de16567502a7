package dev.idgen.lease.internal;

import dev.idgen.TimeSource;
import dev.idgen.lease.LeaseStore;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The number of free node IDs in a range, shared through the store. If every holder listed the
 * store for its meter, the traffic would grow with the square of the fleet. So the first to find
 * the shared count stale marks it as fresh, lists and writes it, and the others only read it.
 */
final class FreeCount {
  static final long REFRESH_MILLIS = 30_000;

  /** The count is absent while the first list is under way. */
  private static final Pattern FORM = Pattern.compile("v=1 at=(\\d{1,17}) free=(\\d{1,10})?");

  private FreeCount() {}

  /** Returns the count, or nothing if another holder is still making the first. */
  static OptionalInt refresh(LeaseStore store, int lowest, int highest, TimeSource time)
      throws Exception {
    String key = "f" + Long.toString((long) lowest << 32 | highest, 36);
    long now = time.currentMillis();
    String stored = store.read(key);
    Matcher shared = FORM.matcher(String.valueOf(stored));
    if (stored != null && !shared.matches()) {
      return OptionalInt.empty(); // A later release wrote it.
    }
    String previous = stored == null || shared.group(2) == null ? "" : shared.group(2);
    boolean fresh =
        stored != null && Math.abs(now - Long.parseLong(shared.group(1))) < REFRESH_MILLIS;
    String prefix = "v=1 at=" + now + " free=";
    if (fresh || !store.compareAndSet(key, stored, prefix + previous)) {
      return previous.isEmpty() ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(previous));
    }
    int free = new Listing(store.list(), now).free(lowest, highest);
    store.compareAndSet(key, prefix + previous, prefix + free);
    return OptionalInt.of(free);
  }
}
