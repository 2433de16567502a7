package dev.idgen.lease.internal;

import dev.idgen.IdUnavailableException;
import dev.idgen.lease.LeaseStore;
import dev.idgen.lease.internal.LeaseRecord.State;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Picks a node ID to lease: the preferred one; else one that was used before, so that records do
 * not pile up; else an unused one, from the upper half first, which leaves the low ones to
 * ordinals; and last one that was released by a process whose clock was ahead. Picks are random, so
 * that processes that start together seldom meet.
 */
final class FreeIdFinder implements Vacancy.Finder {
  /** A release covers the ticks that its holder had borrowed. */
  private static final long BORROWED_MILLIS = 2_000;

  private static final Pattern NODE_ID = Pattern.compile("\\d{1,10}");

  private final LeaseTerms terms;
  private final RandomGenerator random;

  FreeIdFinder(LeaseTerms terms, RandomGenerator random) {
    this.terms = terms;
    this.random = random;
  }

  @Override
  public Vacancy find(LeaseStore store, long clockMillis) throws Exception {
    NavigableMap<Integer, String> used = new TreeMap<>();
    store
        .list()
        .forEach(
            (key, text) -> {
              if (NODE_ID.matcher(key).matches()
                  && Long.parseLong(key) >= terms.lowest()
                  && Long.parseLong(key) <= terms.highest()) {
                used.put(Integer.valueOf(key), text);
              }
            });
    Integer preferred = terms.preferred();
    if (preferred != null
        && (!used.containsKey(preferred)
            || isFree(used.get(preferred), clockMillis, Vacancy.MAX_AHEAD_MILLIS))) {
      return new Vacancy(preferred, used.get(preferred));
    }
    int middle = (terms.lowest() + terms.highest() + 1) >>> 1;
    return anyFree(used, clockMillis, BORROWED_MILLIS)
        .or(() -> anyUnused(used, middle, terms.highest() + 1))
        .or(() -> anyUnused(used, terms.lowest(), middle))
        .or(() -> anyFree(used, clockMillis, Vacancy.MAX_AHEAD_MILLIS))
        .orElseThrow(
            () ->
                new IdUnavailableException(
                    "All "
                        + used.size()
                        + " machine IDs from "
                        + terms.lowest()
                        + " to "
                        + terms.highest()
                        + " are taken in the "
                        + store.name()
                        + " store.",
                    "Stop a holder, wait for the lease of a crashed one to expire, or make room"
                        + " with idgen.lease.range or idgen.snowflake.machine-bits."));
  }

  private static boolean isFree(@Nullable String text, long clockMillis, long aheadMillis) {
    LeaseRecord record = LeaseRecord.parse(text);
    return record != null
        && record.state() != State.PINNED
        && record.untilMillis()
            <= clockMillis + (record.state() == State.RELEASED ? aheadMillis : 0);
  }

  private Optional<Vacancy> anyFree(Map<Integer, String> used, long clockMillis, long aheadMillis) {
    List<Vacancy> free =
        used.entrySet().stream()
            .filter(entry -> isFree(entry.getValue(), clockMillis, aheadMillis))
            .map(entry -> new Vacancy(entry.getKey(), entry.getValue()))
            .toList();
    return free.isEmpty() ? Optional.empty() : Optional.of(free.get(random.nextInt(free.size())));
  }

  private Optional<Vacancy> anyUnused(NavigableMap<Integer, String> used, int from, int before) {
    Set<Integer> taken = used.subMap(from, before).keySet();
    int unused = before - from - taken.size();
    if (unused == 0) {
      return Optional.empty();
    }
    int nodeId = from + random.nextInt(unused);
    for (int skip : taken) {
      nodeId += skip <= nodeId ? 1 : 0;
    }
    return Optional.of(new Vacancy(nodeId, null));
  }
}
