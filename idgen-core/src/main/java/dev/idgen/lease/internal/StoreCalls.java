package dev.idgen.lease.internal;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.idgen.internal.Threads;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

/**
 * Bounds the wait for one call to a store, whatever the store's client does. Both methods throw the
 * call's own exception, a {@link TimeoutException} that states the limit, or an {@link
 * InterruptedException}, after which the thread is still interrupted.
 */
public final class StoreCalls {
  private StoreCalls() {}

  /**
   * Runs {@code call} on a thread that is in none of the application's transactions, and interrupts
   * it when the wait ends.
   */
  public static <T> T within(Duration limit, Callable<T> call) throws Exception {
    FutureTask<T> task = new FutureTask<>(call);
    Threads.daemon("idgen-store", task).start();
    try {
      return await(limit, task);
    } finally {
      task.cancel(true);
    }
  }

  /** Waits for a call that is under way, and leaves it running when the wait ends. */
  public static <T> T await(Duration limit, Future<T> response) throws Exception {
    try {
      return response.get(limit.toNanos(), NANOSECONDS);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof Exception own ? own : e;
    } catch (TimeoutException e) {
      throw new TimeoutException(noResponse(limit));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw e;
    }
  }

  static String noResponse(Duration waited) {
    return "no response within "
        + (waited.toMillisPart() == 0 ? waited.toSeconds() + " s" : waited.toMillis() + " ms");
  }
}
