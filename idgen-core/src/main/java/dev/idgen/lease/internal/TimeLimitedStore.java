package dev.idgen.lease.internal;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idgen.IdUnavailableException;
import dev.idgen.internal.Threads;
import dev.idgen.lease.LeaseStore;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Gives every call to a store a time limit, whatever its client does, and a thread that is in none
 * of the application's transactions.
 */
final class TimeLimitedStore implements LeaseStore {
  private static final long TIMEOUT_SECONDS = 2;
  private static final int MAX_HUNG_CALLS = 8;

  private final LeaseStore store;
  private final ExecutorService calls =
      new ThreadPoolExecutor(
          0,
          MAX_HUNG_CALLS,
          5,
          SECONDS,
          new SynchronousQueue<>(),
          task -> Threads.daemon("idgen-store", task));

  TimeLimitedStore(LeaseStore store) {
    this.store = store;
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
    return call(() -> store.compareAndSet(key, expected, value));
  }

  @Override
  public boolean canForget() {
    return store.canForget();
  }

  @Override
  public void disconnect() {
    calls.shutdownNow();
    store.disconnect();
  }

  private <T> T call(Callable<T> call) throws Exception {
    Future<T> result = calls.submit(call);
    try {
      return result.get(TIMEOUT_SECONDS, SECONDS);
    } catch (TimeoutException e) {
      throw new TimeoutException("no answer within " + TIMEOUT_SECONDS + " s");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw e;
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IdUnavailableException error ? error : e;
    } finally {
      result.cancel(true);
    }
  }
}
