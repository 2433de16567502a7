package dev.idgen.benchmarks;

import dev.idgen.snowflake.SnowflakeLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** One thread against the 4,096 IDs a millisecond that 12 bits of sequence allow. */
final class Ceiling {
  private static final int BURST = 20_000;

  private Ceiling() {}

  static Table measure(boolean brief) throws InterruptedException {
    Table table =
        new Table(
            "At the layout's ceiling",
            1,
            "Burst of 20,000, ms",
            "Sustained, % of the ceiling",
            "Time ahead of the clock after that, ms");
    for (Subject subject :
        List.of(
            Subject.IDGEN, Subject.AGRONA, Subject.COSID, Subject.HUTOOL, Subject.TSID_FACTORY)) {
      LongSupplier ids = subject.numbers();
      List<Double> bursts = new ArrayList<>();
      for (int round = brief ? 0 : -20; round < (brief ? 1 : 60); round++) {
        Thread.sleep(30);
        long began = System.nanoTime();
        mint(ids, BURST);
        if (round >= 0) {
          bursts.add((System.nanoTime() - began) / 1e6);
        }
      }
      int second = brief ? 4_096 : 4_096_000;
      long last = mint(ids, second); // Uses up any run-ahead.
      List<Double> shares = new ArrayList<>();
      for (int round = 0; round < 8; round++) {
        long began = System.nanoTime();
        last = mint(ids, second);
        shares.add(100 * (second / 4_096.0) / ((System.nanoTime() - began) / 1e6));
      }
      long ahead =
          SnowflakeLayout.DEFAULT.timestampOf(last).toEpochMilli() - System.currentTimeMillis();
      table.add(
          subject.label().split(": ", -1)[1],
          Figure.meanOf(bursts),
          Figure.meanOf(shares),
          Figure.exactly((double) ahead));
    }
    return table;
  }

  private static long mint(LongSupplier ids, int count) {
    long last = 0;
    for (int i = 0; i < count; i++) {
      last = ids.getAsLong();
    }
    return last;
  }
}
