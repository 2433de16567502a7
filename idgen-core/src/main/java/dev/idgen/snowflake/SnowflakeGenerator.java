package dev.idgen.snowflake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdUnavailableException;
import dev.idgen.Restartable;
import dev.idgen.TimeSource;
import dev.idgen.internal.Messages;
import dev.idgen.internal.Threads;
import dev.idgen.lease.LeaseStore;
import dev.idgen.lease.internal.BackfillLease;
import dev.idgen.lease.internal.LeaseKeeper;
import dev.idgen.lease.internal.LeaseTerms;
import dev.idgen.lease.internal.StoreLookups;
import dev.idgen.snowflake.SnowflakeLayout.Role;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Generates 64-bit IDs that sort by time, without a lock or a call to a store.
 *
 * <p>One generator's IDs are positive and strictly increase, across threads, clock changes and a
 * change of machine ID. Generators that share a layout and a {@link LeaseStore}, or have different
 * fixed machine IDs, never generate the same ID. A call that cannot guarantee this waits for at
 * most 15 seconds, or for {@link Builder#maxWait} after a clock rollback under {@link
 * RollbackPolicy#WAIT}, and then throws {@link IdUnavailableException}. Calls beyond the layout's
 * rate are throttled to that rate.
 */
public final class SnowflakeGenerator implements Restartable, AutoCloseable {
  private static final Duration FLEET_WAIT = Duration.ofSeconds(3);

  private final SnowflakeLayout layout;
  private final Sequencer sequencer;
  private final LeaseTerms terms;
  private final @Nullable LeaseStore store;
  private final TimeSource time;
  private final int maxShard;
  private final int lowestLeasable;
  private final int highestLeasable;
  private @Nullable LeaseKeeper keeper;
  private volatile @Nullable StoreLookups lookups;
  private volatile boolean running;
  private BiConsumer<Level, String> releaseLog = System.getLogger("dev.idgen.lease")::log;

  private SnowflakeGenerator(Builder builder) {
    layout = builder.layout;
    terms = builder.terms();
    store = builder.store;
    time = builder.time;
    sequencer =
        new Sequencer(
            layout,
            time,
            builder.policy,
            builder.maxWait,
            builder.salt,
            new SharedNodeIdCheck(terms));
    maxShard = (1 << layout.bits(Role.SHARD)) - 1;
    // The terms of a pinned machine ID leave out the lease range, which a backfill still needs.
    int maxMachineId = (1 << layout.bits(Role.MACHINE)) - 1;
    int firstNodeId = terms.lowest() & ~maxMachineId;
    lowestLeasable = firstNodeId + Math.max(0, builder.lowest);
    highestLeasable =
        firstNodeId + Math.min(maxMachineId, requireNonNullElse(builder.highest, maxMachineId));
    claim();
  }

  /** Returns a builder, which needs a machine ID, a store, or both. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns a new ID. If the layout has shard bits, they are 0. */
  public long nextId() {
    return sequencer.next();
  }

  /**
   * Returns a new ID whose lowest bits are {@code shard}.
   *
   * @throws IdConfigurationException if the shard does not fit the layout's shard bits
   */
  public long nextId(int shard) {
    Messages.checkRange(
        "The shard",
        shard,
        0,
        maxShard,
        "Pass a shard that fits, or raise idgen.snowflake.shard-bits.");
    return sequencer.next() | shard;
  }

  /**
   * Returns {@code count} new IDs in ascending order, for far less than as many single calls cost.
   */
  public long[] nextIds(int count) {
    Messages.checkRange("The count of IDs", count, 0, 1 << 27, "Ask for a count in that range.");
    long[] ids = new long[count];
    sequencer.fill(ids);
    return ids;
  }

  /**
   * Opens a generator of IDs for past instants, which the caller must close. Each call permanently
   * uses up the past of one machine ID of the lease range, so open one for a whole job.
   *
   * @throws IdConfigurationException if this generator has no store
   * @throws IdUnavailableException if this generator is stopped, the store is unreachable, or every
   *     machine ID of the lease range has been used
   */
  public Backfill backfill() {
    if (store == null) {
      throw new IdConfigurationException(
          "A backfill claims a machine ID from a lease store, but this generator has none.",
          "Set idgen.lease.store, or call store(...) on the builder.");
    }
    if (!running) {
      throw Errors.stopped();
    }
    return new Backfill(
        layout,
        new BackfillLease(store, terms, lowestLeasable, highestLeasable, time),
        time,
        this::disconnectIfStopped);
  }

  /** A backfill that outlives this generator connects the store again. */
  private synchronized void disconnectIfStopped() {
    if (store != null && !running) {
      store.disconnect();
    }
  }

  /** Returns the layout, which also reads the IDs back. */
  public SnowflakeLayout layout() {
    return layout;
  }

  /** Returns the current state, with no call to the store. */
  public SnowflakeStatus status() {
    return sequencer.status(!terms.pinned(), store == null ? null : store.name());
  }

  /**
   * Returns the name of the process that held the machine ID in {@code id} at the time in it,
   * according to the store. That is the process that generated it, if it is an ID of this fleet.
   *
   * <p>The result is empty if the store no longer remembers, if it does not respond within a
   * second, if too many lookups are waiting, and if this generator is stopped or has no store.
   */
  public Optional<String> mintedBy(long id) {
    StoreLookups current = lookups;
    Bits bits = layout.bits;
    return current == null || id >>> bits.timeShift >= bits.ticks
        ? Optional.empty()
        : current.holderAt(bits.nodeIdOf(id), layout.timestampOf(id).toEpochMilli());
  }

  /**
   * Lists the store once, and returns all live holders in its namespace, and how many machine IDs
   * are free in this generator's datacenter and lease range.
   *
   * @throws IdConfigurationException if this generator has no store
   * @throws IdUnavailableException if this generator is stopped, or the store fails or does not
   *     respond within three seconds
   */
  public Fleet fleet() {
    StoreLookups current = lookups;
    if (current == null) {
      throw new IdConfigurationException(
          "The fleet is read from a lease store, but this generator has none.",
          "Set idgen.lease.store, or call store(...) on the builder.");
    }
    return Fleet.of(current.list(FLEET_WAIT), layout, lowestLeasable, highestLeasable);
  }

  /**
   * Returns the last known {@link Fleet#free} of {@link #fleet}, for a gauge. It neither blocks nor
   * calls the store. The first call after a start begins a count in the background, which is then
   * at most a minute old while the store is reachable. The result is empty until that has finished,
   * and if there is no store.
   */
  public OptionalInt freeMachineIds() {
    StoreLookups current = lookups;
    return current == null
        ? OptionalInt.empty()
        : current.lastFreeCount(lowestLeasable, highestLeasable);
  }

  /** Takes a machine ID again if it was stopped, and waits until that can be used. */
  @Override
  public synchronized void start() {
    if (!running) {
      claim();
    }
    if (keeper != null) {
      keeper.awaitWindow();
    }
  }

  private synchronized void claim() {
    sequencer.start();
    if (store == null) {
      sequencer.waitOutPredecessor();
      sequencer.open(terms.lowest(), sequencer.timeMillis(), Long.MAX_VALUE, 0);
    } else {
      keeper = LeaseKeeper.start(store, terms, sequencer, time, Threads::daemon);
      lookups = new StoreLookups(store, time);
    }
    running = true;
  }

  /** Stops generating IDs, and then releases the machine ID for another process. */
  @Override
  public synchronized void stop() {
    sequencer.stop();
    Optional.ofNullable(lookups).ifPresent(StoreLookups::close);
    if (keeper == null) {
      sequencer.seal();
    } else {
      keeper.stop(releaseLog);
    }
    keeper = null;
    running = false;
  }

  /**
   * Sends the line that records the release of the machine ID, or its failure, to {@code log}
   * instead of the JDK's logger. That logger is disconnected as soon as the JVM begins to shut
   * down, so a generator that is closed by a shutdown hook would otherwise lose the line.
   */
  public synchronized void logReleaseTo(BiConsumer<Level, String> log) {
    releaseLog = log;
  }

  /** The same as {@link #stop}. */
  @Override
  public void close() {
    stop();
  }

  /** The settings of a generator. Each has the meaning of the {@code idgen.*} property it names. */
  public static final class Builder {
    private SnowflakeLayout layout = SnowflakeLayout.DEFAULT;
    private @Nullable Integer machineId;
    private @Nullable Integer datacenter;
    private @Nullable LeaseStore store;
    private Duration leaseDuration = Duration.ofHours(1);
    private int lowest;
    private @Nullable Integer highest;
    private int preferred = -1;
    private String holder = "unnamed";
    private long salt;
    private RollbackPolicy policy = RollbackPolicy.CONTINUE;
    private Duration maxWait = Duration.ofMillis(5);
    private TimeSource time = TimeSource.system();

    private Builder() {}

    /** Sets the layout. The default is {@link SnowflakeLayout#DEFAULT}. */
    public Builder layout(SnowflakeLayout layout) {
      this.layout = layout;
      return this;
    }

    /**
     * Pins the machine ID. The caller promises that no other running generator has it. If one in
     * this JVM does, a warning is logged.
     */
    public Builder machineId(int machineId) {
      this.machineId = machineId;
      return this;
    }

    /** Sets the datacenter, which a layout with datacenter bits needs. */
    public Builder datacenter(int datacenter) {
      this.datacenter = datacenter;
      return this;
    }

    /** Leases a machine ID from {@code store}, or guards a pinned one with it. */
    public Builder store(LeaseStore store) {
      this.store = store;
      return this;
    }

    /**
     * Sets the maximum lease duration, which is the longest store outage that the generator
     * survives. The default is 1 hour.
     */
    public Builder leaseDuration(Duration duration) {
      this.leaseDuration = duration;
      return this;
    }

    /** Limits the machine IDs that may be leased, both ends included. */
    public Builder leaseRange(int lowest, int highest) {
      this.lowest = lowest;
      this.highest = highest;
      return this;
    }

    /** Leases this machine ID if it is free and in the range, and another if not. */
    public Builder preferredMachineId(int machineId) {
      this.preferred = machineId;
      return this;
    }

    /** Names this process in the store, for operators. */
    public Builder holder(String name) {
      this.holder = name;
      return this;
    }

    /**
     * Derives from {@code name} where the sequence of each tick starts. Two generators that have
     * one machine ID by mistake, but different names, then seldom collide at low rates. Without a
     * name, all generators with one pinned machine ID start alike, so their IDs are repeatable on a
     * fixed clock.
     */
    public Builder sequenceSalt(String name) {
      CRC32 checksum = new CRC32();
      checksum.update(name.getBytes(UTF_8));
      this.salt = checksum.getValue();
      return this;
    }

    /** Sets what to do after a clock rollback. The default is {@code CONTINUE}. */
    public Builder onRollback(RollbackPolicy policy) {
      this.policy = policy;
      return this;
    }

    /**
     * Sets the longest wait of {@link RollbackPolicy#WAIT}, up to a minute. The default is 5 ms.
     */
    public Builder maxWait(Duration maxWait) {
      this.maxWait = maxWait;
      return this;
    }

    /** Sets the clocks. The default is the system's. */
    public Builder timeSource(TimeSource time) {
      this.time = time;
      return this;
    }

    /**
     * Returns a started generator, having claimed its machine ID if there is a store. On a store
     * that can lose writes, the first call may wait for the claim to pass its probation of 1.5
     * seconds. With no store this waits for 20 ms, or two ticks if that is longer, to get past the
     * IDs of the machine ID's previous holder.
     *
     * @throws IdConfigurationException if the settings, or the clock, do not fit the layout
     * @throws IdUnavailableException if the store is unreachable, or has no free machine ID
     */
    public SnowflakeGenerator build() {
      return new SnowflakeGenerator(this);
    }

    LeaseTerms terms() {
      if (machineId == null && store == null) {
        throw new IdConfigurationException(
            "The generator has neither a machine ID nor a store to lease one from.",
            "Call machineId(...) or store(...).");
      }
      int datacenterBits = layout.bits(Role.DATACENTER);
      if (datacenter == null && datacenterBits > 0) {
        throw new IdConfigurationException(
            "The layout has " + datacenterBits + " datacenter bits, but no datacenter is set.",
            "Set idgen.machine-id.datacenter.");
      }
      int group = requireNonNullElse(datacenter, 0);
      Messages.checkRange(
          "The datacenter",
          group,
          0,
          (1 << datacenterBits) - 1,
          "Change idgen.machine-id.datacenter, or raise idgen.snowflake.datacenter-bits.");
      Messages.checkRange(
          "The longest wait, in ms,",
          MILLISECONDS.convert(maxWait),
          0,
          60_000,
          "Change idgen.clock.max-wait.");
      long shortest = Math.max(1_000, 10 * layout.tick().toMillis());
      Messages.checkRange(
          "The lease's duration, in ms,",
          MILLISECONDS.convert(leaseDuration),
          shortest,
          Duration.ofDays(30).toMillis(),
          "Set idgen.lease.duration to a value with a unit, such as 1h.");
      int max = (1 << layout.bits(Role.MACHINE)) - 1;
      int low = requireNonNullElse(machineId, lowest);
      int high = requireNonNullElse(machineId, requireNonNullElse(highest, max));
      if (machineId != null) {
        Messages.checkRange(
            "The machine ID",
            machineId,
            0,
            max,
            "Use a machine ID that fits, or raise idgen.snowflake.machine-bits.");
      }
      Messages.checkRange(
          "The range's highest machine ID", high, 0, max, "Change idgen.lease.range.");
      Messages.checkRange(
          "The range's lowest machine ID", low, 0, high, "Change idgen.lease.range.");
      int base = group << layout.bits(Role.MACHINE);
      return new LeaseTerms(
          layout.bits.fingerprint(),
          machineId != null,
          base + low,
          base + high,
          preferred >= low && preferred <= high ? base + preferred : null,
          leaseDuration.toMillis(),
          layout.tick().toMillis(),
          holder);
    }
  }
}
