package dev.idgen.lease.internal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.idgen.IdUnavailableException;
import dev.idgen.TimeSource;
import dev.idgen.lease.LeaseStore;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.security.SecureRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Lease}: on the caller's thread until it has a claim, and then on its own. */
public final class LeaseKeeper {
  private static final Logger LOG = System.getLogger("dev.idgen.lease");

  /** Longer than a connection pool's usual timeout, whose error says more than ours. */
  private static final int RUNNING_CALL_SECONDS = 60;

  private static final int STOPPING_CALL_SECONDS = 5;

  private final TimeLimitedStore store;
  private final Lease lease;
  private final Window window;
  private final TimeSource time;
  private final CountDownLatch stopping = new CountDownLatch(1);
  private final ReentrantLock rounds = new ReentrantLock(true);
  private volatile boolean open;

  /** Whether a problem was logged, and its end has not been. Guarded by {@link #rounds}. */
  private boolean failing;

  /** Allocated in advance, for use after an {@link OutOfMemoryError}. */
  private final IdUnavailableException brokenRound =
      new IdUnavailableException(
          "A renewal of the lease ended with an error in this JVM.",
          "Check its memory and its threads; the lease is retried twice a second.");

  private LeaseKeeper(
      LeaseStore store,
      LeaseTerms terms,
      Window window,
      TimeSource time,
      ThreadFactory callThreads) {
    this.store = new TimeLimitedStore(store, callThreads, this::onDelay);
    this.lease = new Lease(this.store, terms, window, time, new SecureRandom());
    this.window = window;
    this.time = time;
  }

  /**
   * Returns once the store has acknowledged a claim, or throws why it has not. The probation then
   * overlaps the rest of startup, unless a first call could not wait for it.
   *
   * @param threads creates an unstarted thread from a name and a task
   */
  public static LeaseKeeper start(
      LeaseStore store,
      LeaseTerms terms,
      Window window,
      TimeSource time,
      BiFunction<String, Runnable, Thread> threads) {
    LeaseKeeper keeper =
        new LeaseKeeper(store, terms, window, time, task -> threads.apply("idgen-store", task));
    try {
      keeper.runUntil(keeper::opensInTimeForAFirstCall);
    } catch (RuntimeException e) {
      keeper.stop();
      throw e;
    }
    threads.apply("idgen-lease", keeper::heartbeat).start();
    return keeper;
  }

  private boolean opensInTimeForAFirstCall() {
    return lease.isOpen()
        || (lease.isClaimed()
            && !store.isSlow()
            && lease.probationLeftMillis() <= LeasePolicy.PROBATION_MILLIS);
  }

  /** Returns once the generator has a window, or throws why it has none. */
  public void awaitWindow() {
    if (!open) {
      runUntil(lease::isOpen);
    }
  }

  /** Ends the heartbeat, after any round that is under way, and releases the node ID. */
  public void stop() {
    stop(LOG::log);
  }

  /** Stops, and reports the outcome of the release to {@code log}. */
  public void stop(BiConsumer<Level, String> log) {
    stopping.countDown();
    store.limitTo(STOPPING_CALL_SECONDS);
    boolean interrupted = Thread.interrupted(); // As at a shutdown; it would cut the release short.
    rounds.lock();
    try {
      lease.release(log);
      store.disconnect();
    } finally {
      rounds.unlock();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void runUntil(BooleanSupplier done) {
    store.limitTo(Rounds.CALL_SECONDS);
    rounds.lock();
    try {
      Rounds.runUntil(done, lease, time);
    } finally {
      open = lease.isOpen();
      store.limitTo(RUNNING_CALL_SECONDS);
      rounds.unlock();
    }
  }

  private void heartbeat() {
    try {
      while (!stopping.await(Lease.HEARTBEAT_MILLIS, MILLISECONDS)) {
        roundUnlessStopped();
      }
    } catch (InterruptedException e) {
      LOG.log(Level.WARNING, "The lease's thread was interrupted; the lease is no longer renewed");
    }
  }

  private void roundUnlessStopped() {
    rounds.lock();
    try {
      if (stopping.getCount() == 0) {
        return;
      }
      IdUnavailableException problem = lease.round();
      // Callers are waiting on a node ID that was just lost, so claim the next without delay.
      logChange(problem == null && !lease.isClaimed() ? lease.round() : problem);
      open = lease.isOpen();
    } catch (RuntimeException | Error e) {
      // A JVM can outlive an OutOfMemoryError, and so must its lease.
      window.report(brokenRound);
      logChange(brokenRound);
    } finally {
      rounds.unlock();
    }
  }

  private void onDelay(TimeoutException delay) {
    logChange(lease.reportDelay(delay));
  }

  /** Logs the start and the end of an outage. A store that is still slow has not recovered. */
  private void logChange(@Nullable IdUnavailableException problem) {
    try {
      if (problem != null && !failing) {
        failing = true;
        LOG.log(Level.WARNING, problem.getMessage());
      } else if (problem == null && failing && !store.isSlow()) {
        failing = false;
        LOG.log(Level.INFO, "The " + store.name() + " lease store is available again");
      }
    } catch (OutOfMemoryError e) {
      // The heartbeat matters more than this line, and the status still shows the problem.
    }
  }
}
