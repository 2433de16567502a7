package dev.idgen.benchmarks;

import static dev.idgen.benchmarks.Figure.exactly;

import dev.idgen.IdUnavailableException;
import dev.idgen.TimeSource;
import dev.idgen.internal.Threads;
import dev.idgen.lease.LeaseStore;
import dev.idgen.lease.internal.LeaseKeeper;
import dev.idgen.lease.internal.LeaseTerms;
import dev.idgen.lease.internal.Window;
import dev.idgen.snowflake.SnowflakeGenerator;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** What a fleet costs its store, when it starts all at once and while it runs. */
final class FleetLoad {
  private static final List<Callable<Crowd>> SERVERS = List.of(Crowd::onRedis, Crowd::onPostgres);
  private static final ThreadFactory PLATFORM = task -> Threads.daemon("holder", task);

  /** As long as the default layout's fingerprint, since each claim reads it. */
  private static final String LAYOUT =
      "epoch=2024-01-01T00:00:00Z tick=1000us time=41@22 machine=16@6 sequence=6@0";

  private static final List<Run> RUNS =
      List.of(
          new Run(Crowd::onRedis, 1_024, 1_024),
          new Run(Crowd::onRedis, 1_024, 65_536),
          new Run(Crowd::onRedis, 16_384, 65_536),
          new Run(Crowd::onPostgres, 1_024, 1_024),
          new Run(Crowd::onPostgres, 1_024, 65_536),
          new Run(Crowd::onPostgres, 4_096, 65_536));

  private record Run(Callable<Crowd> server, int holders, int machineIds) {}

  private FleetLoad() {}

  /**
   * Each holder is the lease of a generator, with its own heartbeat. A generator's threads are
   * platform threads, and one machine does not have enough of them, so these are virtual.
   */
  static Table start(boolean brief) throws Exception {
    ThreadFactory threads = brief ? PLATFORM : virtualThreads();
    List<Run> runs =
        brief ? SERVERS.stream().map(server -> new Run(server, 16, 16)).toList() : RUNS;
    Table table =
        new Table(
            "Holders of machine IDs",
            0,
            "Seconds",
            "Lists",
            "Requests a holder",
            "KB a holder",
            "MB",
            "MB with heartbeats");
    for (Run run : runs) {
      try (Crowd crowd = run.server.call()) {
        Set<Integer> nodeIds = ConcurrentHashMap.newKeySet();
        long began = System.nanoTime();
        List<LeaseKeeper> keepers =
            crowd.startTogether(
                run.holders, threads, (store, name) -> lease(store, name, run, nodeIds, threads));
        long bytes = crowd.startup.bytes.sum();
        table.add(
            "%s: %,d of %,d".formatted(crowd.name, run.holders, run.machineIds),
            exactly((System.nanoTime() - began) / 1e9),
            exactly(crowd.startup.lists.doubleValue()),
            exactly((double) crowd.startup.requests() / run.holders),
            exactly(bytes / 1e3 / run.holders),
            exactly(bytes / 1e6),
            exactly((bytes + crowd.heartbeat.bytes.sum()) / 1e6));
        if (nodeIds.size() != run.holders) {
          throw new IllegalStateException(
              run.holders + " holders got " + nodeIds.size() + " machine IDs");
        }
        Crowd.stopTogether(keepers, threads, LeaseKeeper::stop);
      }
    }
    return table;
  }

  static Table heartbeat(boolean brief) throws Exception {
    int holders = brief ? 4 : 1_000;
    double seconds = brief ? 0.5 : 30;
    Table table =
        new Table(
            "1,000 running holders",
            0,
            "Reads a second",
            "Writes a second",
            "KB a second",
            "Server CPU, % of a core",
            "Probation, ms");
    for (Callable<Crowd> server : SERVERS) {
      try (Crowd crowd = server.call()) {
        Figure probation = probationMillis(crowd);
        List<SnowflakeGenerator> generators =
            crowd.startTogether(holders, PLATFORM, FleetLoad::generator);
        Crowd.Traffic traffic = crowd.heartbeat;
        List.of(traffic.reads, traffic.writes, traffic.bytes).forEach(count -> count.reset());
        long cpuBefore = serverCpuMillis();
        Thread.sleep((long) (seconds * 1_000));
        table.add(
            crowd.name,
            exactly(traffic.reads.sum() / seconds),
            exactly(traffic.writes.sum() / seconds),
            exactly(traffic.bytes.sum() / seconds / 1e3),
            exactly((serverCpuMillis() - cpuBefore) / seconds / 10),
            probation);
        Crowd.stopTogether(generators, PLATFORM, SnowflakeGenerator::close);
      }
    }
    return table;
  }

  static SnowflakeGenerator generator(LeaseStore store, String name) {
    SnowflakeGenerator generator = SnowflakeGenerator.builder().store(store).holder(name).build();
    generator.start();
    return generator;
  }

  private static Figure probationMillis(Crowd crowd) {
    try (SnowflakeGenerator generator = SnowflakeGenerator.builder().store(crowd.store()).build()) {
      long claimed = System.nanoTime();
      generator.start();
      return exactly((System.nanoTime() - claimed) / 1e6);
    }
  }

  /** The server's processes are this JVM's only descendants. */
  static long serverCpuMillis() {
    return ProcessHandle.current()
        .descendants()
        .mapToLong(process -> process.info().totalCpuDuration().orElse(Duration.ZERO).toMillis())
        .sum();
  }

  private static LeaseKeeper lease(
      LeaseStore store, String name, Run run, Set<Integer> nodeIds, ThreadFactory threads) {
    LeaseTerms terms =
        new LeaseTerms(LAYOUT, false, 0, run.machineIds - 1, null, 3_600_000, 1, name);
    LeaseKeeper keeper =
        LeaseKeeper.start(
            store,
            terms,
            new IdleWindow(nodeIds),
            TimeSource.system(),
            (unused, task) -> threads.newThread(task));
    keeper.awaitWindow();
    return keeper;
  }

  private static ThreadFactory virtualThreads() throws ReflectiveOperationException {
    if (Runtime.version().feature() < 21) {
      throw new IllegalStateException(
          "This table needs virtual threads. Set JAVA_HOME to a JDK 21 or later.");
    }
    Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
    return (ThreadFactory)
        Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
  }

  /** A generator that is never asked for an ID, and notes which node ID it was given. */
  private record IdleWindow(Set<Integer> nodeIds) implements Window {
    @Override
    public long clockMillis() {
      return System.currentTimeMillis();
    }

    @Override
    public long timeMillis() {
      return clockMillis();
    }

    @Override
    public void open(int nodeId, long fromMillis, long untilMillis, long salt) {
      nodeIds.add(nodeId);
    }

    @Override
    public void extend(long untilMillis) {}

    @Override
    public long seal() {
      return 0;
    }

    @Override
    public void report(@Nullable IdUnavailableException problem) {}

    @Override
    public void countLostRecord() {}
  }
}
