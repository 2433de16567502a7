package dev.idgen.lease.internal;

import static java.util.Comparator.comparingLong;

import dev.idgen.lease.LeaseStore;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The previous holders of a node ID, newest first, as many as fit in one value.
 *
 * <p>Only a record that a confirmed claim has replaced is added, because only its span is final. So
 * an entry may be missing, but none is wrong. Uniqueness does not depend on this class.
 */
public final class LeaseHistory {
  private static final Logger LOG = System.getLogger("dev.idgen.lease");
  private static final String VERSION = "v=1";
  private static final int MAX_LENGTH = 400;
  private static final Pattern ENTRY = Pattern.compile(" (\\d{1,17}),(\\d{1,17}),(\\S*)");

  private record Entry(long sinceMillis, long untilMillis, String holder) {
    static Entry of(LeaseRecord record) {
      return new Entry(record.sinceMillis(), record.untilMillis(), record.holder());
    }

    boolean covers(long millis) {
      return sinceMillis <= millis && millis < untilMillis;
    }

    String text() {
      return " " + sinceMillis + "," + untilMillis + "," + holder;
    }
  }

  private final Vacancy claimed;
  private int attemptsLeft = 3;

  /** Creates the history of a node ID that is being claimed. */
  LeaseHistory(Vacancy claimed) {
    this.claimed = claimed;
  }

  /** Adds the holder that the claim replaced, unless that is done. A failure costs no lease. */
  void addReplacedHolder(LeaseStore store) {
    if (attemptsLeft == 0) {
      return;
    }
    attemptsLeft--;
    try {
      LeaseRecord replaced = LeaseRecord.parse(claimed.text());
      if (replaced == null || add(store, claimed.nodeId(), replaced)) {
        attemptsLeft = 0;
      }
    } catch (Exception e) {
      LOG.log(
          Level.DEBUG, "Could not record the previous holder of machine ID " + claimed.nodeId(), e);
    }
  }

  /** Returns the holder whose span on a node ID covers a time, if the store knows of just one. */
  public static Optional<String> holderAt(LeaseStore store, int nodeId, long millis)
      throws Exception {
    LeaseRecord current = LeaseRecord.parse(store.read(Integer.toString(nodeId)));
    if (current != null && Entry.of(current).covers(millis)) {
      return Optional.of(current.holder());
    }
    List<Entry> covering =
        parse(store.read(key(nodeId))).filter(entry -> entry.covers(millis)).toList();
    return covering.size() == 1 ? Optional.of(covering.get(0).holder) : Optional.empty();
  }

  /** Adds a record that a claim has replaced, and returns false if another write came between. */
  private static boolean add(LeaseStore store, int nodeId, LeaseRecord replaced) throws Exception {
    if (replaced.untilMillis() <= replaced.sinceMillis()) {
      return true; // Its holder generated nothing.
    }
    String stored = store.read(key(nodeId));
    if (stored != null && !isReadable(stored)) {
      return true;
    }
    List<Entry> newestFirst =
        Stream.concat(Stream.of(Entry.of(replaced)), parse(stored))
            .distinct()
            .sorted(comparingLong(Entry::sinceMillis).reversed())
            .toList();
    StringBuilder text = new StringBuilder(VERSION);
    for (Entry entry : newestFirst) {
      if (text.length() + entry.text().length() > MAX_LENGTH) {
        break;
      }
      text.append(entry.text());
    }
    return store.compareAndSet(key(nodeId), stored, text.toString());
  }

  private static Stream<Entry> parse(@Nullable String text) {
    return text == null || !isReadable(text)
        ? Stream.empty()
        : ENTRY
            .matcher(text)
            .results()
            .map(
                match ->
                    new Entry(
                        Long.parseLong(match.group(1)),
                        Long.parseLong(match.group(2)),
                        match.group(3)));
  }

  private static boolean isReadable(String text) {
    return text.startsWith(VERSION + " ");
  }

  private static String key(int nodeId) {
    return "h" + nodeId;
  }
}
