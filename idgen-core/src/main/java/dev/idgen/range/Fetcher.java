package dev.idgen.range;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idgen.internal.Threads;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;

/** A store, and the few threads on which all of its ranges call it. Idle threads end. */
final class Fetcher {
  private static final int THREADS = 4;

  final RangeStore store;
  final CounterWatch watch;
  private final Duration callLimit;
  private final ThreadPoolExecutor threads =
      new ThreadPoolExecutor(
          THREADS,
          THREADS,
          5,
          SECONDS,
          new LinkedBlockingQueue<>(),
          task -> Threads.daemon("idgen-range", task));

  Fetcher(RangeStore store) {
    this(store, Duration.ofMinutes(1));
  }

  Fetcher(RangeStore store, Duration callLimit) {
    this.store = store;
    this.callLimit = callLimit;
    this.watch = new CounterWatch(store);
    threads.allowCoreThreadTimeOut(true);
  }

  /** Runs a call when a thread is free, and interrupts it if it runs past the limit. */
  void submit(Runnable call) {
    threads.execute(
        () -> {
          FutureTask<Boolean> task = new FutureTask<>(call, true);
          CompletableFuture<Boolean> finished = new CompletableFuture<>();
          var unused =
              finished
                  .orTimeout(callLimit.toMillis(), MILLISECONDS)
                  .exceptionally(e -> task.cancel(true));
          task.run();
          finished.complete(true);
        });
  }
}
