package dev.idgen.benchmarks;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import dev.idgen.servers.Programs;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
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
  private static final int VIRTUAL_THREADS = 10_000;
  private static final int CALLS_EACH = 100;
  private static final String UNIT = "Millions of IDs a second";

  @Param public Subject subject = Subject.CLOCK;

  private Consumer<Blackhole> call = sink -> {};

  @Setup
  public void create() {
    call = subject.call();
  }

  @Benchmark
  public void direct(Blackhole sink) {
    call.accept(sink);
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

  static Table onPlatformThreads(boolean brief) throws RunnerException {
    Table table = new Table(UNIT, 3, "1 thread", "2 threads", "64 threads", "Bytes an ID");
    for (Subject subject : Subject.values()) {
      double idsPerCall = subject == Subject.BATCH_IDGEN ? Subject.BATCH : 1;
      RunResult alone = run(options(subject, "direct", brief).addProfiler(GCProfiler.class));
      table.add(subject.label, rate(alone).times(idsPerCall));
      for (int threads : new int[] {2, 64}) {
        table.add(
            subject.label,
            rate(run(options(subject, "direct", brief).threads(threads))).times(idsPerCall));
      }
      var allocated = alone.getSecondaryResults().get("gc.alloc.rate.norm");
      table.add(
          subject.label, Figure.exactly(allocated == null ? 0 : allocated.getScore() / idsPerCall));
    }
    return table;
  }

  static Table onVirtualThreads(boolean brief) throws RunnerException {
    Table table = new Table(UNIT, 1, "10,000 virtual threads");
    String java = Programs.java25Home() + "/bin/java";
    for (Subject subject : brief ? List.of(Subject.V7_IDGEN) : List.of(Subject.values())) {
      if (subject.compareTo(Subject.ATOMIC) > 0 && subject != Subject.BATCH_IDGEN) {
        table.add(
            subject.label,
            rate(run(options(subject, "virtual", brief).forks(brief ? 1 : 2).jvm(java))));
      }
    }
    return table;
  }

  private static ChainedOptionsBuilder options(Subject subject, String method, boolean brief) {
    TimeValue iteration = TimeValue.milliseconds(brief ? 10 : 400);
    return new OptionsBuilder()
        .include(Throughput.class.getName() + "." + method)
        .param("subject", subject.name())
        .timeUnit(MICROSECONDS)
        .forks(brief ? 0 : 3)
        .warmupIterations(brief ? 0 : 2)
        .warmupTime(iteration)
        .measurementIterations(brief ? 1 : 4)
        .measurementTime(iteration)
        .syncIterations(!brief)
        .jvmArgs("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch")
        .verbosity(VerboseMode.SILENT)
        .shouldFailOnError(true);
  }

  private static RunResult run(ChainedOptionsBuilder options) throws RunnerException {
    return new Runner(options.build()).runSingle();
  }

  private static Figure rate(RunResult result) {
    return new Figure(
        result.getPrimaryResult().getScore(), result.getPrimaryResult().getScoreError());
  }
}
