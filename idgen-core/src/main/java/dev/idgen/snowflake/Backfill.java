package dev.idgen.snowflake;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdUnavailableException;
import dev.idgen.TimeSource;
import dev.idgen.internal.Instants;
import dev.idgen.lease.internal.BackfillLease;
import java.security.SecureRandom;
import java.time.Instant;

/**
 * Generates Snowflake IDs for past instants, in any order, such as the creation times of existing
 * rows. Get one from {@link SnowflakeGenerator#backfill}. It is thread-safe and uses 18 MiB.
 *
 * <h2>Why the IDs are unique</h2>
 *
 * <p>Every holder of a machine ID writes a lease record before it generates an ID, starts at the
 * {@code until} that it replaced, and never deletes the record. A machine ID with no record
 * therefore has no IDs. A backfill creates such a record by compare-and-set, and so owns all ticks
 * before its {@code until}, permanently. Within those, it never gives a tick the same sequence
 * twice.
 *
 * <ul>
 *   <li><b>Another backfill</b>, concurrent or later, finds the record and takes another machine
 *       ID.
 *   <li><b>A running node</b> has another machine ID, or takes this one after it is released or has
 *       expired, and then starts at {@code until}. Before a backfill uses a tick more than a second
 *       after its last request, it checks the record and renews it, or claims another machine ID if
 *       a node has taken over.
 *   <li><b>A crash</b> loses only the counters, which are never needed again: the record stays, and
 *       the next backfill takes another machine ID.
 *   <li><b>A pinned machine ID</b> that is used with the store has a record like any other. One
 *       that is used without the store has none, and must be outside the lease range.
 *   <li><b>A store that loses writes</b> can make a used machine ID look unused. The record claims
 *       to date from 1970, so a running node takes it for an outdated one and overwrites it. The
 *       backfill waits three heartbeats for that before it trusts the claim. Nothing reveals a
 *       stopped node or another backfill whose record is lost. The machine ID and the sequences are
 *       chosen at random, so that a duplicate is then unlikely, but only a unique index rules it
 *       out.
 * </ul>
 */
public final class Backfill implements AutoCloseable {
  private final Bits bits;
  private final Instant epoch;
  private final long epochMillis;
  private final long tickMicros;
  private final BackfillLease lease;
  private final TimeSource time;
  private final Runnable afterRelease;
  private final TickCounters counters;

  /** Instants before this are known to be past, without another reading of the clock. */
  private Instant future = Instant.MIN;

  private int nodeId;
  private long firstUngrantedTick;
  private boolean closed;

  Backfill(SnowflakeLayout layout, BackfillLease lease, TimeSource time, Runnable afterRelease) {
    this.bits = layout.bits;
    this.epoch = layout.epoch();
    this.epochMillis = epoch.toEpochMilli();
    this.tickMicros = layout.tick().toNanos() / 1000;
    this.lease = lease;
    this.time = time;
    this.afterRelease = afterRelease;
    this.counters = new TickCounters(bits.sequenceBits, new SecureRandom().nextLong());
    acquire();
  }

  /**
   * Returns a new ID whose timestamp is the tick that contains {@code instant}, or the next tick
   * with room if that one is full. IDs of one tick are in no particular order. If the layout has
   * shard bits, they are 0.
   *
   * <p>One backfill generates up to 2^22 IDs for each value of the sequence field, counting at most
   * 15 bits of that field. That is 17 billion IDs in the default layout.
   *
   * @throws IdConfigurationException if the instant is before the layout's epoch or in the future
   * @throws IdUnavailableException if the backfill is closed or has reached its capacity, or if the
   *     instant is later than its lease and the store is unreachable
   */
  public synchronized long idAt(Instant instant) {
    if (closed || counters.isExhausted()) {
      throw new IdUnavailableException(
          closed
              ? "The backfill is closed."
              : "The backfill has reached its capacity of " + counters.capacity() + " IDs.",
          "Call backfill() again, and continue with the new one.");
    }
    long tick = counters.firstWithRoom(tickOf(instant));
    if (tick >= firstUngrantedTick) {
      extendTo(tick, instant);
    }
    return bits.id(tick << bits.sequenceBits | counters.take(tick), nodeId);
  }

  private long tickOf(Instant instant) {
    if (instant.isBefore(epoch) || !instant.isBefore(future)) {
      long nowMillis = time.currentMillis();
      Instants.pastMillis(instant, epochMillis, nowMillis);
      future = Instant.ofEpochMilli(nowMillis + 1);
    }
    long micros = (instant.getEpochSecond() * 1000 - epochMillis) * 1000 + instant.getNano() / 1000;
    return micros / tickMicros;
  }

  private void extendTo(long tick, Instant instant) {
    acquire();
    if (tick >= firstUngrantedTick) {
      throw new IdUnavailableException(
          "Every tick from %s to %s is full, and later ones are too far in the future."
              .formatted(
                  instant,
                  Instant.ofEpochMilli(bits.startMillis(firstUngrantedTick << bits.sequenceBits))),
          "Try again when the clock has advanced, or call nextId() for rows of the present.");
    }
  }

  private void acquire() {
    BackfillLease.Grant grant = lease.acquire();
    nodeId = grant.nodeId();
    firstUngrantedTick = bits.tickStartAt(grant.untilMillis()) >> bits.sequenceBits;
  }

  /** Releases the machine ID, which running nodes can then lease, but no other backfill. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      lease.release();
      afterRelease.run();
    }
  }
}
