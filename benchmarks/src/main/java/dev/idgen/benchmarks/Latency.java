package dev.idgen.benchmarks;

import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * The time of one call at a steady rate. The subjects take turns, so that they meet the same noise.
 */
final class Latency {
  private static final List<Subject> SUBJECTS =
      List.of(Subject.CLOCK, Subject.IDGEN, Subject.AGRONA, Subject.COSID, Subject.HUTOOL);

  private Latency() {}

  static Table measure(boolean brief) {
    Table table = new Table("Nanoseconds a call", 2, "p50", "p99", "p99.99");
    List<LongSupplier> generators = SUBJECTS.stream().map(Subject::numbers).toList();
    for (int warmUp = 0; warmUp < (brief ? 0 : 3); warmUp++) {
      sample(generators, 100_000, 100_000);
    }
    long[][] slow = sample(generators, 1_000, brief ? 10 : 60_000);
    for (int i = 0; i < SUBJECTS.size(); i++) {
      add(table, "1,000 a second: ", i, slow[i]);
    }
    for (int i = 0; i < SUBJECTS.size(); i++) {
      add(
          table,
          "1,000,000 a second: ",
          i,
          sample(generators.subList(i, i + 1), 1_000_000, brief ? 10 : 5_000_000)[0]);
    }
    return table;
  }

  private static long[][] sample(List<LongSupplier> generators, int rate, int calls) {
    System.out.println(calls + " calls at " + rate + " a second");
    long[][] nanos = new long[generators.size()][calls];
    long due = System.nanoTime();
    for (int call = 0; call < calls; call++) {
      for (int i = 0; i < nanos.length; i++) {
        LongSupplier generator = generators.get(i);
        due += 1_000_000_000L / rate / nanos.length;
        long began;
        do {
          began = System.nanoTime();
        } while (began < due);
        long id = generator.getAsLong();
        nanos[i][call] = System.nanoTime() - began;
        if (id <= 0) {
          throw new IllegalStateException("Not an ID: " + id);
        }
      }
    }
    return nanos;
  }

  private static void add(Table table, String rate, int subject, long[] nanos) {
    Arrays.sort(nanos);
    table.add(
        rate + SUBJECTS.get(subject).label().split(": ", -1)[1],
        Figure.percentile(nanos, 0.5),
        Figure.percentile(nanos, 0.99),
        Figure.percentile(nanos, 0.9999));
  }
}
