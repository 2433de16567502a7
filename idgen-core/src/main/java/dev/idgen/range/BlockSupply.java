package dev.idgen.range;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idgen.TimeSource;
import dev.idgen.internal.Messages;
import dev.idgen.range.RangeStore.Block;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Fetches the next block of one range in the background.
 *
 * <p>A call to the store outlives the callers that wait for it, so a slow store still delivers. A
 * call that is silent for five seconds gets one companion, and the first block to arrive is used.
 * Every block passes {@link IssuedIds}, so no store can make this process repeat an ID.
 *
 * <p>All state changes under the monitor, where nothing waits.
 */
final class BlockSupply {
  static final int MAX_BLOCK_SIZE = 100_000_000;
  static final long WAIT_NANOS = SECONDS.toNanos(5);
  static final long RETRY_NANOS = MILLISECONDS.toNanos(200);

  private static final Logger LOG = System.getLogger("dev.idgen.range");
  private static final int MAX_GROWTH = 1_024;
  private static final int MAX_CALLS = 2;
  private static final long FAST_NANOS = SECONDS.toNanos(10);
  private static final long SLOW_NANOS = SECONDS.toNanos(60);

  /** The demand for one block. */
  private static final class Fetch {
    final int count;
    CompletableFuture<Boolean> outcome = new CompletableFuture<>();
    @Nullable Block block;
    int calls;
    long calledAtNanos;

    Fetch(int count) {
      this.count = count;
    }
  }

  private final Fetcher fetcher;
  private final String name;
  private final int minSize;
  private final TimeSource time;
  private final IssuedIds issued = new IssuedIds();

  private volatile long startAt;
  private volatile @Nullable Throwable lastFailure;
  private @Nullable Fetch fetch;
  private @Nullable Long fetchedAtNanos;
  private int size;
  private long failures;

  BlockSupply(Fetcher fetcher, String name, long startAt, int minSize, TimeSource time) {
    this.fetcher = fetcher;
    this.name = name;
    this.startAt = startAt;
    this.minSize = minSize;
    this.time = time;
    this.size = minSize;
  }

  long startAt() {
    return startAt;
  }

  /** Returns the store's last error, until it delivers a block again. */
  @Nullable Throwable lastFailure() {
    return lastFailure;
  }

  synchronized long failures() {
    return failures;
  }

  /** Returns the size of the block that has arrived and is not yet in use, or 0. */
  synchronized int spareIds() {
    return fetch == null || fetch.block == null ? 0 : fetch.block.count();
  }

  /** Asks for the next block if that is due. The result says when to try {@link #take}. */
  synchronized Future<?> request() {
    long now = time.monotonicNanos();
    if (fetch == null) {
      fetch = new Fetch(resize(now));
      startCall(fetch, now);
    } else if (fetch.block == null && fetch.calls < MAX_CALLS) {
      boolean failed = fetch.outcome.isDone();
      if (now - fetch.calledAtNanos >= (failed ? RETRY_NANOS : WAIT_NANOS)) {
        fetch.outcome = failed ? new CompletableFuture<>() : fetch.outcome;
        startCall(fetch, now);
      }
    }
    return fetch.outcome;
  }

  /** Returns the requested block, once, or null if it has not arrived. */
  synchronized @Nullable Block take() {
    Block block = fetch == null ? null : fetch.block;
    if (block != null) {
      fetch = null;
    }
    return block;
  }

  /** Discards what has been requested so far. Later blocks have no ID below {@code lowest}. */
  synchronized void reset(long lowest) {
    if (fetch != null) {
      fetch.outcome.complete(false);
    }
    fetch = null;
    fetchedAtNanos = null;
    startAt = Math.max(startAt, lowest);
    fetcher.watch.remove(name);
  }

  private int resize(long now) {
    if (fetchedAtNanos != null && now - fetchedAtNanos < FAST_NANOS) {
      size = (int) Math.min(2L * size, Math.min((long) minSize * MAX_GROWTH, MAX_BLOCK_SIZE));
    } else if (fetchedAtNanos != null && now - fetchedAtNanos > SLOW_NANOS) {
      size = Math.max(size / 2, minSize);
    }
    fetchedAtNanos = now;
    return size;
  }

  private void startCall(Fetch demand, long now) {
    fetcher.submit(() -> call(demand));
    demand.calls++;
    demand.calledAtNanos = now;
  }

  private void call(Fetch demand) {
    try {
      if (isOpen(demand) && !offer(demand, fetcher.store.reserve(name, startAt, demand.count))) {
        callAgainAboveIssuedIds(demand);
      }
    } catch (Throwable e) {
      fail(demand, e);
    }
  }

  private void callAgainAboveIssuedIds(Fetch demand) throws Exception {
    long lowest = lowestNewId();
    Block block = fetcher.store.reserve(name, lowest, demand.count);
    if (!offer(demand, block)) {
      throw new IllegalStateException(
          "The RangeStore returned a block that starts at %d for a startAt of %d, which may repeat IDs"
              .formatted(block.first(), lowest));
    }
    LOG.log(
        Level.WARNING,
        "The store of the range '%s' went back to earlier IDs, and was raised to %d. If it has lost data, other processes may repeat IDs."
            .formatted(name, lowest));
  }

  private synchronized long lowestNewId() {
    return Math.max(startAt, issued.next());
  }

  private synchronized boolean isOpen(Fetch demand) {
    return demand == fetch && demand.block == null;
  }

  /** Returns false if the block is needed but may repeat an ID. One that is late becomes a gap. */
  private synchronized boolean offer(Fetch demand, Block block) {
    if (!isOpen(demand)) {
      return true;
    }
    if (!issued.add(block)) {
      return false;
    }
    if (lastFailure != null) {
      lastFailure = null;
      LOG.log(Level.INFO, "The range '" + name + "' is receiving blocks again");
    }
    demand.block = block;
    demand.outcome.complete(true);
    demand.outcome = CompletableFuture.completedFuture(true); // The other call may have failed it.
    fetcher.watch.add(name);
    return true;
  }

  private synchronized void fail(Fetch demand, Throwable failure) {
    if (!isOpen(demand)) {
      return;
    }
    demand.calls--;
    failures++;
    if (lastFailure == null) {
      LOG.log(
          Level.WARNING,
          "The range '" + name + "' cannot fetch a block: " + Messages.rootCause(failure));
    }
    lastFailure = failure;
    demand.outcome.completeExceptionally(failure);
  }
}
