package dev.idgen.benchmarks;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.idgen.servers.Programs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** IDs a second from one shared generator, with JMH. */
@State(Scope.Benchmark)
public class Throughput {
  private static final int CROWD = 64;
  private static final int VIRTUAL_THREADS = 10_000;
  private static final int CALLS_EACH = 100;
  private static final String UNIT = "Millions of IDs a second";

  @Param("CLOCK")
  public String subject = "";

  private Consumer<Blackhole> call = sink -> {};

  @Setup
  public void create() {
    call = Measured.named(subject).call();
  }

  @Benchmark
  public void direct(Blackhole sink) {
    call.accept(sink);
  }

  /** The IDs that one operation has made. */
  @State(Scope.Thread)
  @AuxCounters
  public static class Made {
    public long ids;
  }

  /**
   * JMH's own threads are not used: it adds up their rates, which overstates them when they
   * outnumber the cores.
   */
  @Benchmark
  public void crowded(Blackhole sink, Made made) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(CROWD);
    long end = System.nanoTime() + MILLISECONDS.toNanos(200);
    Callable<Long> calls =
        () -> {
          long count = 0;
          for (; System.nanoTime() < end; count += CALLS_EACH) {
            for (int i = 0; i < CALLS_EACH; i++) {
              call.accept(sink);
            }
          }
          return count;
        };
    for (Future<Long> count : threads.invokeAll(Collections.nCopies(CROWD, calls))) {
      made.ids += count.get();
    }
    threads.shutdown();
  }

  @Benchmark
  @OperationsPerInvocation(VIRTUAL_THREADS * CALLS_EACH)
  public void virtual(Blackhole sink) throws Exception {
    var threads =
        (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    Callable<Boolean> calls =
        () -> {
          for (int i = 0; i < CALLS_EACH; i++) {
            call.accept(sink);
          }
          return true;
        };
    for (Future<Boolean> done : threads.invokeAll(Collections.nCopies(VIRTUAL_THREADS, calls))) {
      done.get();
    }
    threads.shutdown();
  }

  static Table onOneAndTwoThreads(boolean brief) throws RunnerException {
    Table table = new Table(UNIT, 2, "1 thread", "2 threads", "Bytes an ID");
    List<Subject> subjects = List.of(Subject.values());
    Map<Measured, List<RunResult>> alone =
        inTurns(subjects, brief ? 1 : 3, options("direct", brief).addProfiler(GCProfiler.class));
    addRates(table, alone);
    addRates(table, inTurns(subjects, brief ? 1 : 3, options("direct", brief).threads(2)));

    alone.forEach(
        (subject, runs) -> {
          var allocated = runs.get(0).getSecondaryResults().get("gc.alloc.rate.norm");
          table.add(
              subject.label(),
              Figure.exactly(
                  allocated == null ? 0 : Math.rint(allocated.getScore() / subject.idsPerCall())));
        });
    return table;
  }

  static Table onManyThreads(boolean brief) throws RunnerException {
    Table table = new Table(UNIT, 2, "64 threads", "10,000 virtual threads");
    List<Subject> subjects =
        brief
            ? List.of(Subject.V7_IDGEN)
            : Stream.of(Subject.values())
                .filter(
                    subject -> subject.compareTo(Subject.ATOMIC) > 0 && subject.idsPerCall() == 1)
                .toList();
    addRates(table, inTurns(subjects, brief ? 1 : 2, options("crowded", brief)));
    addRates(table, inTurns(subjects, brief ? 1 : 2, onVirtualThreads(brief)));
    return table;
  }

  static Table besidePeers(boolean brief) throws RunnerException {
    Table table =
        new Table(
            "Millions of calls a second", 0, "1 thread", "2 threads", "10,000 virtual threads");
    List<Operation> rows = Stream.of(Operation.values()).filter(Operation::hasPeer).toList();
    addRates(table, inTurns(rows, brief ? 1 : 2, options("direct", brief)));
    addRates(table, inTurns(rows, brief ? 1 : 2, options("direct", brief).threads(2)));
    addRates(table, inTurns(rows, 1, brief ? options("direct", true) : onVirtualThreads(false)));
    return table;
  }

  static Table withNoPeer(boolean brief) throws RunnerException {
    Table table = new Table("Millions of calls a second", 0, "1 thread");
    List<Operation> rows = Stream.of(Operation.values()).filter(row -> !row.hasPeer()).toList();
    addRates(table, inTurns(rows, brief ? 1 : 2, options("direct", brief)));
    return table;
  }

  static Table inJson(boolean brief) throws RunnerException {
    Table table = new Table("Millions of records a second", 0, "Written by Jackson 3");
    var options = options("direct", brief).warmupIterations(brief ? 0 : 10);
    addRates(table, inTurns(List.of(JsonWrite.values()), brief ? 1 : 3, options));
    return table;
  }

  private static ChainedOptionsBuilder onVirtualThreads(boolean brief) {
    return options("virtual", brief).forks(1).jvm(Programs.java25Home() + "/bin/java");
  }

  /**
   * One fork of each subject at a time, so that a drift of the machine meets them all. JMH refuses
   * a second run beside the first.
   */
  private static synchronized Map<Measured, List<RunResult>> inTurns(
      List<? extends Measured> subjects, int rounds, ChainedOptionsBuilder options)
      throws RunnerException {
    Map<Measured, List<RunResult>> results = new LinkedHashMap<>();
    for (int round = 1; round <= rounds; round++) {
      System.out.println("Round " + round + " of " + rounds);
      for (Measured subject : subjects) {
        var one = new OptionsBuilder().parent(options.build()).param("subject", subject.name());
        results
            .computeIfAbsent(subject, unused -> new ArrayList<>())
            .add(new Runner(one.build()).runSingle());
      }
    }
    return results;
  }

  private static void addRates(Table table, Map<Measured, List<RunResult>> results) {
    results.forEach(
        (subject, runs) ->
            table.add(
                subject.label(),
                Figure.meanOf(
                    runs.stream()
                        .flatMap(run -> run.getAggregatedResult().getIterationResults().stream())
                        .map(
                            iteration ->
                                iteration
                                        .getSecondaryResults()
                                        .getOrDefault("ids", iteration.getPrimaryResult())
                                        .getScore()
                                    * subject.idsPerCall())
                        .toList())));
  }

  private static ChainedOptionsBuilder options(String method, boolean brief) {
    return new OptionsBuilder()
        .include(Throughput.class.getName() + "." + method)
        .timeUnit(MICROSECONDS)
        .forks(brief ? 0 : 1)
        .warmupIterations(brief ? 0 : 3)
        .warmupTime(TimeValue.milliseconds(300))
        .measurementIterations(brief ? 1 : 4)
        .measurementTime(TimeValue.milliseconds(brief ? 10 : 200))
        .syncIterations(!brief)
        .jvmArgs("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch")
        .verbosity(VerboseMode.SILENT)
        .shouldFailOnError(true);
  }
}
