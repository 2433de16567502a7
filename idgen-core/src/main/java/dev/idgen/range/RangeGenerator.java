package dev.idgen.range;

import static dev.idgen.range.BlockSupply.MAX_BLOCK_SIZE;
import static dev.idgen.range.BlockSupply.RETRY_NANOS;
import static dev.idgen.range.BlockSupply.WAIT_NANOS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdUnavailableException;
import dev.idgen.Refusal;
import dev.idgen.Restartable;
import dev.idgen.TimeSource;
import dev.idgen.internal.Messages;
import dev.idgen.internal.PaddedLong;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Generates dense IDs without a clock, from blocks that a {@link RangeStore} allocates.
 *
 * <p>No ID is generated twice, since each comes from one atomic step through one block, and a block
 * that is not above the earlier ones is rejected, whatever the store says. A restart leaves a gap,
 * and processes take turns, so IDs do not show the order of creation.
 *
 * <p>The next block is fetched in the background once a tenth of this one is used, so callers
 * seldom wait. A fetch that fails is tried again within each further tenth. The size doubles while
 * blocks last under ten seconds, and halves back to the configured size while they last over a
 * minute. A caller with no block waits for at most five seconds, and then gets an {@link
 * IdUnavailableException}.
 */
public final class RangeGenerator implements Restartable {
  private static final class Cursor {
    final long first;
    final int count;
    final int step;
    final int fetchAt;

    /** One less than the distance between requests, a power of two up to a tenth of the block. */
    final int fetchMask;

    final PaddedLong index = new PaddedLong(-1);

    Cursor(long first, int count, int step) {
      this.first = first;
      this.count = count;
      this.step = step;
      this.fetchAt = count / 10;
      this.fetchMask = Integer.highestOneBit(Math.max(1, fetchAt)) - 1;
    }
  }

  private final String name;
  private final TimeSource time;
  private final BlockSupply supply;

  /** It changes only under the monitor, where nothing waits. */
  private volatile Cursor cursor = empty();

  private RangeGenerator(Builder builder) {
    name = builder.name;
    time = builder.time;
    supply = new BlockSupply(builder.fetcher.get(), name, builder.startAt, builder.blockSize, time);
  }

  /** Returns a builder for the range {@code name}: 1 to 48 of {@code a-z}, digits and {@code _}. */
  public static Builder builder(RangeStore store, String name) {
    return new Builder(() -> new Fetcher(store), name);
  }

  /** Returns a builder for a range that shares its threads with the store's other ranges. */
  static Builder sharing(Fetcher fetcher, String name) {
    return new Builder(() -> fetcher, name);
  }

  /** Returns a new ID. */
  public long nextId() {
    Cursor current = cursor;
    long index = current.index.incrementAndGet();
    return index < current.count ? idAt(current, index) : nextFromNewBlock(current);
  }

  /** Returns how many IDs can be generated without the store. */
  public synchronized long remaining() {
    return Math.max(0, cursor.count - 1 - cursor.index.get()) + supply.spareIds();
  }

  /** Returns how many attempts to fetch a block have failed. */
  public long fetchFailures() {
    return supply.failures();
  }

  private long idAt(Cursor current, long index) {
    long ahead = index - current.fetchAt;
    if ((ahead & current.fetchMask) == 0 && ahead >= 0) {
      var unused = requestAfter(current);
    }
    return current.first + index * current.step;
  }

  private long nextFromNewBlock(Cursor spent) {
    long deadline = time.monotonicNanos() + WAIT_NANOS;
    Throwable failure = null;
    for (Cursor current = spent; ; ) {
      Future<?> pending = requestAfter(current);
      if (pending != null) {
        try {
          pending.get(deadline - time.monotonicNanos(), NANOSECONDS);
          advanceFrom(current);
        } catch (ExecutionException e) {
          failure = e.getCause();
          if (!(failure instanceof Refusal)) {
            time.sleep(RETRY_NANOS);
          }
        } catch (TimeoutException e) {
          throw unavailable(supply.lastFailure());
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

  /** Requests the block after {@code current}, or returns null if that is already in use. */
  private synchronized @Nullable Future<?> requestAfter(Cursor current) {
    return current == cursor ? supply.request() : null;
  }

  /** Requests a block if none has been used since the start, and otherwise returns null. */
  synchronized @Nullable Future<?> requestFirstBlock() {
    return cursor.count == 0 ? supply.request() : null;
  }

  private synchronized void advanceFrom(Cursor spent) {
    RangeStore.Block block = spent == cursor ? supply.take() : null;
    if (block != null) {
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

  /**
   * Discards the unused IDs, which become a gap, and ends the background checks of the store. The
   * next call fetches a block.
   */
  @Override
  public void start() {
    discard(1);
  }

  void raiseStart(long lowest) {
    checkStart(lowest);
    if (lowest > supply.startAt()) {
      discard(lowest);
    }
  }

  private synchronized void discard(long lowest) {
    cursor =
        empty(); // First, so that whoever sees the new start cannot get an ID of the old block.
    supply.reset(lowest);
  }

  private static void checkStart(long startAt) {
    Messages.checkRange("The range's start", startAt, 1, 1L << 62, "Change startAt.");
  }

  private static Cursor empty() {
    return new Cursor(0, 0, 1);
  }

  /** The settings of a range. */
  public static final class Builder {
    private final Supplier<Fetcher> fetcher;
    private final String name;
    private long startAt = 1;
    private int blockSize = 1_000;
    private TimeSource time = TimeSource.system();

    private Builder(Supplier<Fetcher> fetcher, String name) {
      this.fetcher = fetcher;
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
