package dev.idgen.benchmarks;

import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.uuid.UuidV7Generator;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.stream.Stream;

/** What a leased generator keeps, and what it burns while nobody calls it. */
final class Footprint {
  private Footprint() {}

  static Table measure(boolean brief) throws InterruptedException {
    Table table = new Table("A Snowflake and a UUIDv7 generator", 0, "Measured");
    try (SnowflakeGenerator snowflakes = Subject.leased(2)) {
      UuidV7Generator uuids = UuidV7Generator.create();
      for (int millions : brief ? List.of(1) : List.of(1, 10, 100)) {
        while (snowflakes.status().idsMade() < millions * 1_000_000L) {
          for (int i = 0; i < 100_000; i++) {
            snowflakes.nextId();
            uuids.nextId();
          }
        }
        System.gc();
        table.add(
            "The JVM's live heap after " + millions + " million IDs of each, KB",
            Figure.exactly(
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e3));
      }
      long idleMillis = brief ? 10 : 8_000;
      long before = cpuNanosOfIdgensThreads();
      Thread.sleep(idleMillis);
      table.add(
          "Idle CPU, microseconds a second",
          Figure.exactly((cpuNanosOfIdgensThreads() - before) / (double) idleMillis));
    }
    return table;
  }

  private static long cpuNanosOfIdgensThreads() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    return Stream.of(threads.dumpAllThreads(false, false))
        .filter(thread -> thread.getThreadName().equals("idgen-lease"))
        .mapToLong(ThreadInfo::getThreadId)
        .map(threads::getThreadCpuTime)
        .sum();
  }
}
