package dev.idgen.lease.internal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idgen.IdUnavailableException;
import dev.idgen.TimeSource;
import dev.idgen.internal.Messages;
import dev.idgen.internal.Threads;
import dev.idgen.lease.LeaseStore;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Asks a store the questions that the lease does not depend on.
 *
 * <p>They may share one connection with the heartbeat, and anyone who reaches an endpoint can ask
 * them. So they run one at a time on one thread, which rests after each for as long as it took:
 * however many callers there are, the heartbeat has the store at least half of the time.
 */
public final class StoreLookups implements AutoCloseable {
  private static final Logger LOG = System.getLogger("dev.idgen.lease");
  private static final Duration HOLDER_WAIT = Duration.ofSeconds(1);
  private static final int MAX_WAITING_FOR_HOLDER = 64;
  private static final int CALL_SECONDS = 20;
  private static final long MIN_REST_NANOS = MILLISECONDS.toNanos(5);
  private static final long FIRST_COUNT_RETRY_MILLIS = 5_000;

  private final TimeLimitedStore store;
  private final TimeSource time;
  private final ScheduledThreadPoolExecutor thread =
      new ScheduledThreadPoolExecutor(1, task -> Threads.daemon("idgen-lookup", task));
  private final Semaphore waitingForHolder = new Semaphore(MAX_WAITING_FOR_HOLDER);
  private final AtomicBoolean counting = new AtomicBoolean();
  private volatile OptionalInt free = OptionalInt.empty();
  private @Nullable Future<Listing> listing;

  /** Only the lookup thread uses it. */
  private long restUntilNanos = System.nanoTime();

  /** Starts no thread before the first question. */
  public StoreLookups(LeaseStore store, TimeSource time) {
    this.store = new TimeLimitedStore(store, CALL_SECONDS);
    this.time = time;
    thread.setKeepAliveTime(5, SECONDS);
    thread.allowCoreThreadTimeOut(true);
    thread.setRemoveOnCancelPolicy(true);
  }

  /** Returns the holder of a node ID at a time, or nothing if that is not known within a second. */
  public Optional<String> holderAt(int nodeId, long millis) {
    if (!waitingForHolder.tryAcquire()) {
      return Optional.empty();
    }
    try {
      Future<Optional<String>> holder = submit(() -> LeaseHistory.holderAt(store, nodeId, millis));
      try {
        return await(holder, HOLDER_WAIT);
      } finally {
        holder.cancel(false);
      }
    } catch (IdUnavailableException e) {
      LOG.log(Level.DEBUG, "Could not look up the holder of an ID", e);
      return Optional.empty();
    } finally {
      waitingForHolder.release();
    }
  }

  /**
   * Lists the store. Concurrent callers share one list, which goes on when their wait ends.
   *
   * @throws IdUnavailableException if the store fails, or does not respond within {@code wait}
   */
  public Listing list(Duration wait) {
    return await(sharedListing(), wait);
  }

  private synchronized Future<Listing> sharedListing() {
    if (listing == null || listing.isDone()) {
      listing = submit(() -> new Listing(store.list(), time.currentMillis()));
    }
    return listing;
  }

  /** Returns the last count of free node IDs. The first call starts counting in the background. */
  public OptionalInt lastFreeCount(int lowest, int highest) {
    if (!counting.getAndSet(true)) {
      scheduleCount(lowest, highest, 0);
    }
    return thread.isShutdown() ? OptionalInt.empty() : free;
  }

  private void scheduleCount(int lowest, int highest, long delayMillis) {
    try {
      var unused = thread.schedule(() -> count(lowest, highest), delayMillis, MILLISECONDS);
    } catch (RejectedExecutionException closed) {
      // The generator has stopped, and so has the counting.
    }
  }

  private void count(int lowest, int highest) {
    try {
      paced(() -> FreeCount.refresh(store, lowest, highest, time))
          .ifPresent(count -> free = OptionalInt.of(count));
    } catch (Exception e) {
      LOG.log(Level.DEBUG, "Could not count the free machine IDs", e);
    } finally {
      scheduleCount(
          lowest, highest, free.isPresent() ? FreeCount.REFRESH_MILLIS : FIRST_COUNT_RETRY_MILLIS);
    }
  }

  /** Ends the lookups, and leaves the store connected. */
  @Override
  public void close() {
    thread.shutdownNow();
  }

  private <T> Future<T> submit(Callable<T> lookup) {
    try {
      return thread.submit(() -> paced(lookup));
    } catch (RejectedExecutionException closed) {
      throw unavailable("the generator is stopped", closed);
    }
  }

  private <T> T paced(Callable<T> lookup) throws Exception {
    NANOSECONDS.sleep(restUntilNanos - System.nanoTime());
    long beganNanos = System.nanoTime();
    try {
      return lookup.call();
    } finally {
      long now = System.nanoTime();
      restUntilNanos = now + Math.max(MIN_REST_NANOS, now - beganNanos);
    }
  }

  private <T> T await(Future<T> result, Duration wait) {
    try {
      return StoreCalls.await(wait, result);
    } catch (Exception e) {
      throw unavailable(Messages.rootCause(e), e);
    }
  }

  private IdUnavailableException unavailable(String reason, Exception cause) {
    return new IdUnavailableException(
        "The " + store.name() + " lease store could not be read: " + reason + ".",
        "Retry, and check the store if this persists.",
        cause);
  }
}
