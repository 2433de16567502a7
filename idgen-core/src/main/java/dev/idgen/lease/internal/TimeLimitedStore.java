package dev.idgen.lease.internal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idgen.IdUnavailableException;
import dev.idgen.internal.Messages;
import dev.idgen.internal.Threads;
import dev.idgen.lease.LeaseStore;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs each call to a store on a thread that is in none of the application's transactions, and
 * bounds the wait whatever the store's client does.
 *
 * <p>A slow store and a dead connection look alike, so a silent call is treated as both. It keeps
 * running up to the limit, which gets it through a pool's queue or a slow connect. And every five
 * seconds a copy is sent, replacing the previous copy, which gets past a dead connection. The first
 * response wins; the protocol tolerates a write that is sent twice.
 *
 * <p>One thread at a time may call the store.
 */
final class TimeLimitedStore implements LeaseStore {
  private static final int REPORT_EVERY_SECONDS = 2;
  private static final int RESEND_EVERY_SECONDS = 5;
  private static final int MAX_THREADS = 4;

  private final LeaseStore store;
  private final Consumer<TimeoutException> onDelay;
  private final ExecutorService threads;
  private volatile int limitSeconds;
  private volatile boolean slow;

  /** The store's own last error, kept until a write succeeds. */
  private volatile @Nullable Throwable lastError;

  /** {@code onDelay} runs on the calling thread, every two seconds while a call is silent. */
  TimeLimitedStore(
      LeaseStore store, ThreadFactory threadFactory, Consumer<TimeoutException> onDelay) {
    this.store = store;
    this.onDelay = onDelay;
    this.threads =
        new ThreadPoolExecutor(0, MAX_THREADS, 5, SECONDS, new SynchronousQueue<>(), threadFactory);
  }

  /** Creates a store with a fixed limit, whose delays are not reported. */
  TimeLimitedStore(LeaseStore store, int limitSeconds) {
    this(store, task -> Threads.daemon("idgen-store", task), delay -> {});
    this.limitSeconds = limitSeconds;
  }

  /** Sets how long a call may take. It also applies to the call in progress. */
  void limitTo(int seconds) {
    limitSeconds = seconds;
  }

  /** Returns whether the last call took longer than a heartbeat. */
  boolean isSlow() {
    return slow;
  }

  @Override
  public String name() {
    return store.name();
  }

  @Override
  public Map<String, String> list() throws Exception {
    return call(store::list);
  }

  @Override
  public @Nullable String read(String key) throws Exception {
    return call(() -> Optional.ofNullable(store.read(key))).orElse(null);
  }

  @Override
  public boolean compareAndSet(String key, @Nullable String expected, String value)
      throws Exception {
    boolean written = call(() -> store.compareAndSet(key, expected, value));
    if (written) {
      lastError = null;
    }
    return written;
  }

  @Override
  public boolean canForget() {
    return store.canForget();
  }

  @Override
  public void disconnect() {
    threads.shutdownNow();
    store.disconnect();
  }

  private <T> T call(Callable<T> operation) throws Exception {
    long beganNanos = System.nanoTime();
    Call<T> call = new Call<>(operation);
    try {
      return call.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw e;
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IdUnavailableException explained ? explained : e;
    } finally {
      call.cancel();
      slow = System.nanoTime() - beganNanos > MILLISECONDS.toNanos(Lease.HEARTBEAT_MILLIS);
    }
  }

  private TimeoutException timeout(int seconds) {
    Throwable error = lastError;
    return new TimeoutException(
        StoreCalls.noResponse(Duration.ofSeconds(seconds))
            + (error == null ? "" : "; its last error was " + Messages.rootCause(error)));
  }

  private final class Call<T> {
    private final Callable<T> operation;
    private final CompletableFuture<T> response = new CompletableFuture<>();
    private @Nullable Future<?> original;
    private @Nullable Future<?> copy;

    Call(Callable<T> operation) {
      this.operation = operation;
    }

    /** Counts waits rather than reading a clock, so that a pause of this JVM counts for little. */
    T await() throws InterruptedException, ExecutionException, TimeoutException {
      for (int seconds = 1; ; seconds++) {
        if (original == null) {
          original = send(true);
        }
        try {
          return response.get(1, SECONDS);
        } catch (TimeoutException stillWaiting) {
          if (seconds >= limitSeconds) {
            throw timeout(seconds);
          }
        }
        if (seconds % REPORT_EVERY_SECONDS == 0) {
          onDelay.accept(timeout(seconds));
        }
        if (seconds % RESEND_EVERY_SECONDS == 0) {
          interrupt(copy);
          copy = send(false);
        }
      }
    }

    void cancel() {
      interrupt(original);
      interrupt(copy);
    }

    /** Returns null if every thread is busy. A copy's failure does not end the original. */
    private @Nullable Future<?> send(boolean failsTheCall) {
      FutureTask<T> attempt =
          new FutureTask<>(operation) {
            @Override
            protected void set(T result) {
              super.set(result);
              response.complete(result);
            }

            @Override
            protected void setException(Throwable error) {
              if (!isCancelled()) {
                lastError = error;
              }
              super.setException(error);
              if (failsTheCall) {
                response.completeExceptionally(error);
              }
            }
          };
      try {
        threads.execute(attempt);
        return attempt;
      } catch (RejectedExecutionException allBusy) {
        return null;
      }
    }

    private static void interrupt(@Nullable Future<?> attempt) {
      if (attempt != null) {
        attempt.cancel(true);
      }
    }
  }
}
