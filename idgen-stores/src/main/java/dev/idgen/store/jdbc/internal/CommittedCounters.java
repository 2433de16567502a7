package dev.idgen.store.jdbc.internal;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * The counters that one process has committed, which it writes back if the database loses them.
 *
 * <p>A database loses its latest commits, and normally its connections with them. So an ordinary
 * check is one query, for the counter that was committed last and a few others in turn. All are
 * read after a break in the checks, or if one has fallen behind.
 */
final class CommittedCounters {
  private static final Logger LOG = System.getLogger("dev.idgen.range");
  private static final int SAMPLE = 32;
  private static final int BATCH = 500;

  private final SqlTable table;
  private volatile long checkedAtNanos = System.nanoTime();
  private volatile boolean inDoubt;

  // These are guarded by the monitor.
  private final Map<String, Long> counters = new HashMap<>();
  private final List<String> ranges = new ArrayList<>();
  private String latest = "";
  private int turn;

  CommittedCounters(SqlTable table) {
    this.table = table;
  }

  /** Returns 0 if this process has no block of the range. */
  synchronized long get(String range) {
    return counters.getOrDefault(range, 0L);
  }

  synchronized void add(String range, long next) {
    if (!counters.containsKey(range)) {
      ranges.add(range);
    }
    counters.merge(range, next, Math::max);
    latest = range;
  }

  /** Makes the next check a complete one. */
  void doubt() {
    inDoubt = true;
  }

  void repair() throws SQLException {
    List<String> sample = sample();
    boolean lost = repair(sample);
    if (lost || inDoubt || System.nanoTime() - checkedAtNanos > Probation.MAX_SILENCE_NANOS) {
      inDoubt = false;
      List<String> rest = allBut(sample);
      for (int from = 0; from < rest.size(); from += BATCH) {
        repair(rest.subList(from, Math.min(from + BATCH, rest.size())));
      }
    }
    checkedAtNanos = System.nanoTime();
  }

  private synchronized List<String> sample() {
    if (ranges.size() <= SAMPLE) {
      return List.copyOf(ranges);
    }
    List<String> sample = new ArrayList<>(List.of(latest));
    while (sample.size() < SAMPLE) {
      turn = (turn + 1) % ranges.size();
      sample.add(ranges.get(turn));
    }
    return sample;
  }

  private synchronized List<String> allBut(List<String> checked) {
    return ranges.stream().filter(range -> !checked.contains(range)).toList();
  }

  /** Returns whether any of the counters had been lost. */
  private boolean repair(List<String> some) throws SQLException {
    if (some.isEmpty()) {
      return false;
    }
    Map<String, Long> stored = table.read((sql, name) -> new RangeRows(sql, name).counters(some));
    boolean lost = false;
    for (String range : some) {
      long next = get(range);
      if (stored.getOrDefault(range, 0L) < next
          && table.write((sql, name) -> raise(new RangeRows(sql, name), range, next))) {
        lost = true;
        LOG.log(
            Level.WARNING,
            "The database lost commits of the range '%s'. Raised its counter back to %d."
                .formatted(range, next));
      }
    }
    return lost;
  }

  private static boolean raise(RangeRows rows, String range, long next) throws SQLException {
    OptionalLong counter = rows.counter(range);
    return counter.orElse(0) < next && rows.advance(range, counter, next, next);
  }
}
