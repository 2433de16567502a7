package dev.idgen.snowflake;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.idgen.IdUnavailableException;
import dev.idgen.TimeSource;
import dev.idgen.internal.GuardedClock;
import dev.idgen.lease.internal.Window;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns the clock and a window into IDs, without a lock.
 *
 * <p><b>Unique and increasing.</b> Every ID comes from one atomic increase of the span's {@code
 * tickAndSequence}, so no two calls get the same value and a later call gets a higher one. The
 * clock only ever moves it up.
 *
 * <p><b>Inside the window.</b> A value is returned only if it is below the span's limit, which only
 * rises, so a stale limit or ceiling errs on the safe side. Sealing swaps in a value above every
 * limit: each call either took its value before the swap, and is counted in what {@link #seal}
 * returns, or gets nothing from this span. The next span starts in a later tick.
 *
 * <p><b>Accurate in time.</b> A full sequence carries into the next tick. A caller whose value is
 * further ahead than the run-ahead keeps it and sleeps, so waiters are served in order.
 *
 * <p>One thread at a time calls the methods of {@link Window}; any number may generate IDs.
 */
final class Sequencer implements Window {

  private static final long RUN_AHEAD_MILLIS = 10;

  private final Bits bits;
  private final TimeSource time;
  private final GuardedClock clock;
  private final RollbackPolicy policy;
  private final long maxWaitMillis;
  private final long runAheadMillis;
  private final long layoutEndMillis;
  private final long nearEndMillis;
  private final StatusTracker status;
  private final LeaseWait leaseWait = new LeaseWait();
  private final long nameSalt;
  private final Consumer<OptionalInt> onNodeId;

  private volatile Span span = Span.sealed();
  private volatile long usedUntilMillis;

  /** {@code onNodeId} is told whenever a node ID is taken or given up. */
  Sequencer(
      SnowflakeLayout layout,
      TimeSource time,
      RollbackPolicy policy,
      Duration maxWait,
      long nameSalt,
      Consumer<OptionalInt> onNodeId) {
    this.nameSalt = nameSalt;
    this.onNodeId = onNodeId;
    this.bits = layout.bits;
    this.time = time;
    this.clock = new GuardedClock(time);
    this.policy = policy;
    this.maxWaitMillis = policy == RollbackPolicy.WAIT ? maxWait.toMillis() : 0;
    this.runAheadMillis = Math.max(RUN_AHEAD_MILLIS, layout.tick().toMillis());
    this.layoutEndMillis = layout.end().toEpochMilli();
    this.nearEndMillis = layoutEndMillis - StatusTracker.END_WARNING.toMillis();
    long toleratedLagMillis = policy == RollbackPolicy.CONTINUE ? Long.MAX_VALUE : maxWaitMillis;
    this.status = new StatusTracker(layout, clock, runAheadMillis, toleratedLagMillis);
  }

  long next() {
    long wall = time.currentMillis();
    Span current = span;
    if (wall != current.checkedMillis) {
      return nextInNewMillisecond(current, wall);
    }
    long tickAndSequence = current.tickAndSequence.incrementAndGet();
    return tickAndSequence < current.ceiling
        ? bits.id(tickAndSequence, current.nodeId)
        : overCeiling(current, tickAndSequence);
  }

  /**
   * At everyday rates most calls come here, so it leaves all that is unusual to {@link #take}. As a
   * branch of {@link #next} it would be compiled without its callees, if a burst came first.
   */
  private long nextInNewMillisecond(Span current, long wall) {
    long last = current.tickAndSequence.get();
    long tickStart = bits.tickStartAt(wall);
    long first = current.firstOfTick(bits, tickStart);
    long tickEnd = tickStart + (1L << bits.sequenceBits);
    boolean usual = last < tickStart && tickEnd <= current.limit && wall <= nearEndMillis;
    if (!usual || !clock.advanceTo(wall) || !current.take(last, first, first)) {
      return take(1, wall);
    }
    current.admit(wall, tickEnd); // The clock's own tick needs no pacing.
    return bits.id(first, current.nodeId);
  }

  void fill(long[] ids) {
    int most = 1 << Math.min(bits.sequenceBits, 16);
    for (int done = 0; done < ids.length; ) {
      int count = Math.min(ids.length - done, most);
      long first = take(count, time.currentMillis());
      long tickAndSequence = bits.tickAndSequenceOf(first);
      int nodeId = bits.nodeIdOf(first);
      for (int i = 0; i < count; i++) {
        ids[done + i] = bits.id(tickAndSequence + i, nodeId);
      }
      done += count;
    }
  }

  private long overCeiling(Span current, long tickAndSequence) {
    if (tickAndSequence < current.limit) {
      keepPace(current, tickAndSequence);
      return bits.id(tickAndSequence, current.nodeId);
    }
    current.checkedMillis = Span.NO_READING; // Failed calls must not advance the sequence.
    current.tickAndSequence.addToTally(tickAndSequence < Span.SEALED ? 1 : 0);
    return take(1, time.currentMillis());
  }

  /** Takes {@code count} consecutive values, and returns the ID of the first. */
  private long take(int count, long wall) {
    long waitingSince = Span.NO_READING;
    while (true) {
      Span current = span;
      long high = clock.highMillis();
      long now = clock.read(current.followUpToMillis);
      long last = current.tickAndSequence.get();
      long first = current.firstFree(bits, last, now);
      boolean lagging = now < high && policy != RollbackPolicy.CONTINUE;
      if (!lagging && first + count <= current.limit) {
        if (current.take(last, first, first + count - 1)) {
          current.checkedMillis = wall;
          keepPace(current, first + count - 1);
          return bits.id(first, current.nodeId);
        }
        continue;
      }
      waitingSince = waitingSince == Span.NO_READING ? clock.monotonicMillis() : waitingSince;
      long waited = clock.monotonicMillis() - waitingSince;
      if (lagging && (high - now > maxWaitMillis || waited > maxWaitMillis)) {
        throw Errors.clockBehind(high - now, maxWaitMillis);
      }
      if (!lagging
          && (status.isPermanent(first + count - 1)
              || waited >= leaseWait.limitMillis(waitingSince + waited))) {
        throw status.outsideWindow(current, first + count - 1);
      }
      time.sleep(MILLISECONDS.toNanos(1));
    }
  }

  /**
   * Sleeps until {@code tickAndSequence} is within the run-ahead of the pace. The pace is the wall
   * clock. While the sequence is ahead of the clock it is monotonic time, capped at the last value
   * taken so that idle periods earn no credit.
   */
  private void keepPace(Span current, long tickAndSequence) {
    if (tickAndSequence < current.ceiling) {
      return;
    }
    long high = clock.highMillis(); // Read first, so that a pause here cannot put the pace ahead.
    long monotonic = clock.monotonicMillis();
    long latest = bits.startMillis(Math.min(current.tickAndSequence.get(), current.limit));
    long pace = Math.max(high, Math.min(monotonic + current.paceOffsetMillis, latest));
    current.paceOffsetMillis = pace - monotonic;
    current.ceiling = Math.min(current.limit, bits.tickStartFrom(pace + runAheadMillis + 1));
    status.warnOfEnd(pace);
    long early = bits.startMillis(tickAndSequence) - runAheadMillis - pace;
    if (early > 0) {
      status.countSequenceWait();
      sleepUntil(monotonic + early);
    }
  }

  private void sleepUntil(long monotonicMillis) {
    for (long left; (left = MILLISECONDS.toNanos(monotonicMillis) - time.monotonicNanos()) > 0; ) {
      time.sleep(left);
    }
  }

  /** Prepares for a window, at the first start or after {@link #stop}. */
  void start() {
    clock.trust();
    long now = clock.read(0);
    if (now < bits.startMillis(0) || now >= layoutEndMillis) {
      throw Errors.clockOutsideLayout(now, bits.startMillis(0), layoutEndMillis);
    }
    status.warnOfEnd(now);
    status.start();
    leaseWait.reset(clock.monotonicMillis());
  }

  /** Makes calls fail at once when there is no window, rather than wait for one. */
  void stop() {
    status.stop();
  }

  /**
   * Without a store to record a reservation, only waiting gets past the ticks that the node ID's
   * previous holder borrowed. Those began within the run-ahead, and a tick is no longer than that.
   */
  void waitOutPredecessor() {
    time.sleep(MILLISECONDS.toNanos(2 * runAheadMillis));
  }

  @Override
  public long clockMillis() {
    long now = clock.read(span.followUpToMillis);
    return afterStep(now, clock.lastStepMillis());
  }

  private long afterStep(long nowMillis, long stepMillis) {
    return stepMillis < layoutEndMillis ? Math.max(nowMillis, stepMillis) : nowMillis;
  }

  @Override
  public long timeMillis() {
    long read = clock.read(span.followUpToMillis);
    long now = afterStep(Math.max(read, clock.highMillis()), clock.nextStepMillis());
    Span current = span;
    long last = current.tickAndSequence.get();
    long used = last < Span.SEALED ? bits.startMillis(last) : usedUntilMillis;
    return Math.max(now, used);
  }

  @Override
  public void open(int nodeId, long fromMillis, long untilMillis, long salt) {
    long from = Math.max(fromMillis, usedUntilMillis);
    Span next = new Span(nodeId, bits.tickStartFrom(from), salt + nameSalt);
    next.paceOffsetMillis = from - clock.monotonicMillis();
    setLimit(next, untilMillis);
    span = next;
    onNodeId.accept(OptionalInt.of(nodeId));
  }

  @Override
  public void extend(long untilMillis) {
    setLimit(span, Math.max(untilMillis, span.untilMillis));
  }

  private void setLimit(Span target, long untilMillis) {
    target.limit = bits.tickStartAt(untilMillis);
    target.followUpToMillis = Math.min(timeMillis() / 2 + untilMillis / 2, layoutEndMillis);
    target.untilMillis = untilMillis;
  }

  @Override
  public long seal() {
    Span current = span;
    long last = current.tickAndSequence.getAndSet(Span.SEALED);
    status.countSealed(current.generated(last));
    onNodeId.accept(OptionalInt.empty());
    if (last >= Span.SEALED || last < current.first) {
      return 0;
    }
    usedUntilMillis = bits.endMillis(Math.min(last, current.limit - 1));
    return usedUntilMillis;
  }

  @Override
  public void report(@Nullable IdUnavailableException problem) {
    status.report(problem);
    leaseWait.report(problem, clock.monotonicMillis());
  }

  @Override
  public void countLostRecord() {
    status.countLostRecord();
  }

  SnowflakeStatus status(boolean leased, @Nullable String store) {
    return status.snapshot(() -> span, leased, store);
  }
}
