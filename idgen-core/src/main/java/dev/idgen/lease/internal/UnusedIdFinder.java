package dev.idgen.lease.internal;

import dev.idgen.IdUnavailableException;
import dev.idgen.lease.LeaseStore;
import java.util.Set;
import java.util.random.RandomGenerator;

/**
 * Picks a node ID that has no record, for a backfill. Ordinals take the lowest node IDs and leases
 * the upper half, so it starts between them.
 */
record UnusedIdFinder(LeaseTerms terms, RandomGenerator random) implements Vacancy.Finder {

  @Override
  public Vacancy find(LeaseStore store, long clockMillis) throws Exception {
    Set<String> used = store.list().keySet();
    int lowest = terms.lowest();
    int end = terms.highest() + 1;
    int middle = (lowest + end) >>> 1;
    int quarter = (lowest + middle) >>> 1;
    for (int[] part : new int[][] {{quarter, middle}, {middle, end}, {lowest, quarter}}) {
      int size = part[1] - part[0];
      int offset = random.nextInt(Math.max(1, size));
      for (int i = 0; i < size; i++) {
        int candidate = part[0] + (offset + i) % size;
        if (!used.contains(Integer.toString(candidate))) {
          return new Vacancy(candidate, null);
        }
      }
    }
    throw new IdUnavailableException(
        "A backfill needs a machine ID that has never been used, but the %s store has a record of each from %s to %s."
            .formatted(store.name(), lowest, terms.highest()),
        "Widen idgen.lease.range. Do not delete lease records, which protect existing IDs.");
  }
}
