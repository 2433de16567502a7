package dev.idgen.range;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idgen.internal.Threads;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;

/** A store, and the few threads on which all of its ranges call it. Idle threads end. */
final class Fetcher {
  private static final int THREADS = 4;
  private static final long CALL_LIMIT_SECONDS = 60;

  final RangeStore store;
  final CounterWatch watch;
  private final ThreadPoolExecutor threads =
      new ThreadPoolExecutor(
          THREADS,
          THREADS,
          5,
          SECONDS,
          new LinkedBlockingQueue<>(),
          task -> Threads.daemon("idgen-range", task));

  Fetcher(RangeStore store) {
    this.store = store;
    this.watch = new CounterWatch(store);
    threads.allowCoreThreadTimeOut(true);
  }

  /** Runs a call when a thread is free, and interrupts it if it runs for over a minute. */
  void submit(Runnable call) {
    threads.execute(
        () -> {
          FutureTask<Boolean> task = new FutureTask<>(call, true);
          CompletableFuture<Boolean> finished = new CompletableFuture<>();
          var unused =
              finished.orTimeout(CALL_LIMIT_SECONDS, SECONDS).exceptionally(e -> task.cancel(true));
          task.run();
          finished.complete(true);
        });
  }
}
