package dev.idgen.lease.internal;

import static java.util.Comparator.comparingLong;

import dev.idgen.IdUnavailableException;
import dev.idgen.lease.LeaseStore;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Picks the node ID for one claim: the preferred one, else a random free one, and an expired one
 * last.
 *
 * <p><b>Why at random.</b> After a restore, a live holder's record is missing, released or expired,
 * and no record says so. Missing and released ones are therefore equally good, and an expired one
 * is the likeliest to have a live holder.
 *
 * <p><b>Where.</b> It reads a few node IDs from a small set at the top of the range, then from sets
 * that are each eight times as large, then from the upper half, then from the lower half. So the
 * number of records follows the size of the fleet and not its restarts, the low node IDs stay free
 * for ordinals, and a claim costs a few reads. Only if all of them are in use does it list the
 * store.
 */
final class FreeIdFinder implements Vacancy.Finder {
  /** A record may be costly, as an object in Kubernetes is. */
  private static final int FIRST_SET = 64;

  /** Where losses are expected, a wider choice matters more. */
  private static final int FIRST_SET_IF_FORGETFUL = 512;

  private static final int GROWTH = 8;
  private static final int PROBES_PER_SET = 4;
  private static final int PROBES_IN_UPPER_HALF = 16;
  private static final int PROBES_IN_LOWER_HALF = 32;

  private final LeaseTerms terms;
  private final RandomGenerator random;
  private final int middle;
  private final int end;

  /** The node IDs that are still to be read, by set; null before the first probe. */
  private @Nullable Deque<Iterator<Integer>> sets;

  FreeIdFinder(LeaseTerms terms, RandomGenerator random) {
    this.terms = terms;
    this.random = random;
    this.end = terms.highest() + 1;
    this.middle = (terms.lowest() + end) >>> 1;
  }

  @Override
  public Vacancy find(LeaseStore store, long clockMillis) throws Exception {
    Integer preferred = terms.preferred();
    if (preferred != null) {
      String text = store.read(preferred.toString());
      if (Availability.of(text, clockMillis) != Availability.TAKEN) {
        return new Vacancy(preferred, text);
      }
    }
    Vacancy probed = probe(store, clockMillis);
    return probed != null ? probed : pickFromList(store, clockMillis);
  }

  private @Nullable Vacancy probe(LeaseStore store, long clockMillis) throws Exception {
    if (sets == null) {
      sets = plan(store.canForget() ? FIRST_SET_IF_FORGETFUL : FIRST_SET);
    } else if (sets.size() > 2) {
      sets.remove(); // The last claim lost a race, so this set is crowded. The halves are kept.
    }
    for (; !sets.isEmpty(); sets.remove()) {
      while (sets.element().hasNext()) {
        Integer nodeId = sets.element().next();
        String text = store.read(nodeId.toString());
        if (Availability.of(text, clockMillis) == Availability.FREE) {
          return new Vacancy(nodeId, text);
        }
      }
    }
    return null;
  }

  private Deque<Iterator<Integer>> plan(int firstSize) {
    Deque<Iterator<Integer>> plan = new ArrayDeque<>();
    for (long size = firstSize; size < end - middle; size *= GROWTH) {
      plan.add(sample(end - (int) size, end, PROBES_PER_SET));
    }
    plan.add(sample(middle, end, PROBES_IN_UPPER_HALF));
    plan.add(sample(terms.lowest(), middle, PROBES_IN_LOWER_HALF));
    return plan;
  }

  private Iterator<Integer> sample(int from, int before, int count) {
    return Stream.generate(() -> from + random.nextInt(before - from))
        .distinct()
        .limit(Math.min(count, before - from))
        .iterator();
  }

  private Vacancy pickFromList(LeaseStore store, long clockMillis) throws Exception {
    NavigableMap<Integer, String> records =
        LeaseRecord.byNodeId(store.list()).subMap(terms.lowest(), true, end, false);
    return anyFree(records, middle, end, clockMillis)
        .or(() -> anyFree(records, terms.lowest(), middle, clockMillis))
        .or(() -> anyOfTheOlder(records, Availability.EXPIRED, clockMillis))
        .or(() -> anyOfTheOlder(records, Availability.RELEASED_AHEAD, clockMillis))
        .orElseThrow(
            () ->
                new IdUnavailableException(
                    "All "
                        + records.size()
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

  private Optional<Vacancy> anyFree(
      NavigableMap<Integer, String> records, int from, int before, long clockMillis) {
    List<Integer> unavailable =
        records.subMap(from, before).entrySet().stream()
            .filter(entry -> Availability.of(entry.getValue(), clockMillis) != Availability.FREE)
            .map(Map.Entry::getKey)
            .toList();
    int free = before - from - unavailable.size();
    if (free == 0) {
      return Optional.empty();
    }
    int nodeId = from + random.nextInt(free);
    for (int skip : unavailable) {
      nodeId += skip <= nodeId ? 1 : 0;
    }
    return Optional.of(new Vacancy(nodeId, records.get(nodeId)));
  }

  /** Picks from the half that ended first, at random so that a crowd does not go for the same. */
  private Optional<Vacancy> anyOfTheOlder(
      Map<Integer, String> records, Availability wanted, long clockMillis) {
    List<Vacancy> oldestFirst =
        records.entrySet().stream()
            .filter(entry -> Availability.of(entry.getValue(), clockMillis) == wanted)
            .map(entry -> new Vacancy(entry.getKey(), entry.getValue()))
            .sorted(comparingLong(Vacancy::floorMillis))
            .toList();
    return oldestFirst.isEmpty()
        ? Optional.empty()
        : Optional.of(oldestFirst.get(random.nextInt((oldestFirst.size() + 1) / 2)));
  }
}
