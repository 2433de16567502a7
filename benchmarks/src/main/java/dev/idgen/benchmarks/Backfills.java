package dev.idgen.benchmarks;

import static java.time.temporal.ChronoUnit.DAYS;

import dev.idgen.snowflake.Backfill;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.snowflake.SnowflakeLayout;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongUnaryOperator;

/** One thread that backfills a billion rows in the default layout, for three kinds of input. */
final class Backfills {
  private static final int SLICES = 10;
  private static final long EPOCH_MILLIS = SnowflakeLayout.DEFAULT.epoch().toEpochMilli();
  private static final long DAY_MILLIS = DAYS.getDuration().toMillis();

  private Backfills() {}

  static Table measure(boolean brief) {
    Table table = new Table("Backfill", 0, "Millions of IDs a second", "Live heap added, MB");
    long rows = brief ? 10_000 : 1_000_000_000;
    SplittableRandom random = new SplittableRandom(16);
    // Half days, so that the dates are all past and each still has a million rows.
    long step = DAY_MILLIS / 2;
    try (SnowflakeGenerator generator = Subject.leased(10)) {
      measure(table, "Random milliseconds", generator, rows, row -> random.nextLong(1_000 * step));
      measure(
          table,
          "A million rows an instant, sorted",
          generator,
          rows,
          row -> row / 1_000_000 * step);
      measure(
          table,
          "A million rows an instant, unsorted",
          generator,
          rows,
          row -> random.nextInt(1_000) * step);
    }
    return table;
  }

  private static void measure(
      Table table,
      String input,
      SnowflakeGenerator generator,
      long rows,
      LongUnaryOperator millisAfterEpoch) {
    long heapBefore = liveHeap();
    try (Backfill backfill = generator.backfill()) {
      List<Double> rates = new ArrayList<>();
      long slice = rows / SLICES;
      for (long first = 0; first < rows; first += slice) {
        long began = System.nanoTime();
        for (long row = first; row < first + slice; row++) {
          backfill.idAt(Instant.ofEpochMilli(EPOCH_MILLIS + millisAfterEpoch.applyAsLong(row)));
        }
        rates.add(slice * 1e3 / (System.nanoTime() - began));
      }
      table.add(input, Figure.meanOf(rates), Figure.exactly((liveHeap() - heapBefore) / 1e6));
    }
  }

  private static long liveHeap() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
