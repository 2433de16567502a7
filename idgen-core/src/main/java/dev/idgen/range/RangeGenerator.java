package dev.idgen.range;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdUnavailableException;
import dev.idgen.Refusal;
import dev.idgen.Restartable;
import dev.idgen.TimeSource;
import dev.idgen.internal.Messages;
import dev.idgen.internal.PaddedLong;
import dev.idgen.internal.Threads;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Generates dense IDs without a clock, from blocks that a {@link RangeStore} allocates.
 *
 * <p>No ID is generated twice, since each comes from one atomic step through one block. A restart
 * leaves a gap, and processes take turns, so IDs do not show the order of creation.
 *
 * <p>The next block is fetched in the background once a tenth of this one is used, so callers
 * seldom wait. Its size doubles while blocks last under ten seconds, and halves back to the
 * configured size while they last over a minute. A caller with no block waits for at most five
 * seconds, and then gets an {@link IdUnavailableException}.
 */
public final class RangeGenerator implements Restartable {
  private static final Logger LOG = System.getLogger("dev.idgen.range");
  private static final int MAX_BLOCK_SIZE = 100_000_000;
  private static final int MAX_GROWTH = 1_024;
  private static final long FAST_NANOS = SECONDS.toNanos(10);
  private static final long SLOW_NANOS = SECONDS.toNanos(60);
  private static final long WAIT_NANOS = SECONDS.toNanos(5);
  private static final long RETRY_NANOS = MILLISECONDS.toNanos(200);

  private static final class Cursor {
    final long first;
    final int count;
    final int step;
    final int fetchAt;
    final PaddedLong index = new PaddedLong(-1);

    Cursor(long first, int count, int step) {
      this.first = first;
      this.count = count;
      this.step = step;
      this.fetchAt = count / 10;
    }
  }

  private record Fetch(FutureTask<RangeStore.Block> block, long startedNanos) {}

  private final RangeStore store;
  private final String name;
  private final int minSize;
  private final TimeSource time;

  private volatile long startAt;
  private volatile Cursor cursor = empty();
  // These three change only under the monitor, where nothing waits.
  private @Nullable Fetch fetch;
  private @Nullable Long fetchedAtNanos;
  private int size;
  private final AtomicBoolean failing = new AtomicBoolean();

  private RangeGenerator(Builder builder) {
    store = builder.store;
    name = builder.name;
    startAt = builder.startAt;
    minSize = builder.blockSize;
    time = builder.time;
    size = minSize;
  }

  /** Returns a builder for the range {@code name}: 1 to 48 of {@code a-z}, digits and {@code _}. */
  public static Builder builder(RangeStore store, String name) {
    return new Builder(store, name);
  }

  /** Returns a new ID. */
  public long nextId() {
    Cursor current = cursor;
    long index = current.index.incrementAndGet();
    return index < current.count ? idAt(current, index) : nextFromNewBlock(current);
  }

  private long idAt(Cursor current, long index) {
    if (index == current.fetchAt) {
      fetchAfter(current);
    }
    return current.first + index * current.step;
  }

  private long nextFromNewBlock(Cursor spent) {
    long deadline = time.monotonicNanos() + WAIT_NANOS;
    Throwable failure = null;
    for (Cursor current = spent; ; ) {
      Fetch pending = fetchAfter(current);
      if (pending != null) {
        try {
          advance(pending, pending.block.get(deadline - time.monotonicNanos(), NANOSECONDS));
        } catch (ExecutionException e) {
          failure = e.getCause();
          time.sleep(RETRY_NANOS);
        } catch (TimeoutException e) {
          throw unavailable(failure);
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
          throw unavailable(e);
        }
      }
      current = cursor;
      long index = current.index.incrementAndGet();
      if (index < current.count) {
        return idAt(current, index);
      }
      if (failure instanceof Refusal || time.monotonicNanos() - deadline >= 0) {
        throw unavailable(failure);
      }
    }
  }

  /** Returns the fetch of the block after {@code current}, or null if that block is in use. */
  private synchronized @Nullable Fetch fetchAfter(Cursor current) {
    if (current != cursor) {
      return null;
    }
    long now = time.monotonicNanos();
    // One that failed or hangs is replaced. If it does deliver, its block is a gap.
    if (fetch == null
        || (!fetch.block.isDone() && now - fetch.startedNanos >= WAIT_NANOS)
        || (hasFailed(fetch.block) && now - fetch.startedNanos >= RETRY_NANOS)) {
      int count = fetch == null ? resize(now) : size;
      fetch = new Fetch(new FutureTask<>(() -> reserve(count)), now);
      Threads.daemon("idgen-range", fetch.block).start();
    }
    return fetch;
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

  private RangeStore.Block reserve(int count) throws Exception {
    try {
      RangeStore.Block block = store.reserve(name, startAt, count);
      if (failing.getAndSet(false)) {
        LOG.log(Level.INFO, "The range '" + name + "' is receiving blocks again");
      }
      return block;
    } catch (Exception e) {
      if (!failing.getAndSet(true)) {
        LOG.log(
            Level.WARNING,
            "The range '" + name + "' cannot fetch a block: " + Messages.rootCause(e));
      }
      throw e;
    }
  }

  private static boolean hasFailed(Future<?> task) {
    try {
      return task.isDone() && task.get() == null;
    } catch (ExecutionException e) {
      return true;
    } catch (InterruptedException e) {
      throw new AssertionError("A task that is done does not wait", e);
    }
  }

  private synchronized void advance(Fetch done, RangeStore.Block block) {
    if (done.equals(fetch)) {
      fetch = null;
      cursor = new Cursor(block.first(), block.count(), block.step());
    }
  }

  private IdUnavailableException unavailable(@Nullable Throwable failure) {
    String problem = "The range '" + name + "' has no IDs left";
    if (failure instanceof Refusal refusal) {
      return new IdUnavailableException(
          problem + ". " + refusal.problem(), refusal.remedy(), failure);
    }
    return new IdUnavailableException(
        problem
            + ", and got no block within 5 s"
            + (failure == null ? "." : ": " + Messages.rootCause(failure) + "."),
        "Check the database; calls succeed again when it answers.",
        failure);
  }

  /** Discards the unused IDs, which become a gap. The next call fetches a block. */
  @Override
  public synchronized void start() {
    fetch = null;
    fetchedAtNanos = null;
    cursor = empty();
  }

  void raiseStart(long lowest) {
    checkStart(lowest);
    if (lowest > startAt) {
      synchronized (this) {
        start(); // First, so that whoever sees the new start cannot get a number of the old block.
        startAt = Math.max(startAt, lowest);
      }
    }
  }

  private static void checkStart(long startAt) {
    Messages.checkRange("The range's start", startAt, 1, 1L << 62, "Change startAt.");
  }

  private static Cursor empty() {
    return new Cursor(0, 0, 1);
  }

  /** The settings of a range. */
  public static final class Builder {
    private final RangeStore store;
    private final String name;
    private long startAt = 1;
    private int blockSize = 1_000;
    private TimeSource time = TimeSource.system();

    private Builder(RangeStore store, String name) {
      this.store = store;
      this.name = name;
    }

    /** Sets the lowest ID, such as one above a table's existing keys. Defaults to 1. */
    public Builder startAt(long startAt) {
      this.startAt = startAt;
      return this;
    }

    /** Sets the size of the first block, which is also the minimum. Defaults to 1,000. */
    public Builder blockSize(int blockSize) {
      this.blockSize = blockSize;
      return this;
    }

    /** Sets the clock that measures demand. Defaults to the system clock. */
    public Builder timeSource(TimeSource time) {
      this.time = time;
      return this;
    }

    /**
     * Returns a generator, which does not contact the store until its first call.
     *
     * @throws IdConfigurationException if the name or a number is out of bounds
     */
    public RangeGenerator build() {
      if (!name.matches("[a-z0-9_]{1,48}")) {
        throw new IdConfigurationException(
            "The range's name is "
                + Messages.quote(name)
                + ", but must be 1 to 48 of a-z, digits and _.",
            "Use a name such as 'order_lines'.");
      }
      checkStart(startAt);
      Messages.checkRange(
          "The block size", blockSize, 1, MAX_BLOCK_SIZE, "Change idgen.range.block-size.");
      return new RangeGenerator(this);
    }
  }
}
