package dev.idgen.snowflake;

import dev.idgen.IdUnavailableException;
import dev.idgen.internal.GuardedClock;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps a {@link Sequencer}'s counters and problems, and explains why a call fails. */
final class StatusTracker {
  private static final Logger LOG = System.getLogger("dev.idgen.snowflake");
  static final Duration END_WARNING = Duration.ofDays(365);

  private final Bits bits;
  private final GuardedClock clock;
  private final long runAheadMillis;
  private final long toleratedLagMillis;
  private final long layoutEndMillis;
  private final AtomicBoolean warnedOfEnd = new AtomicBoolean();
  private final AtomicLong sequenceWaits = new AtomicLong();
  private final AtomicLong leaseFailures = new AtomicLong();
  private final AtomicLong lostRecords = new AtomicLong();
  private final AtomicLong idsInSealedSpans = new AtomicLong();
  private final AtomicLong idsReported = new AtomicLong();

  private volatile boolean stopped;
  private volatile @Nullable IdUnavailableException leaseProblem;

  StatusTracker(
      SnowflakeLayout layout, GuardedClock clock, long runAheadMillis, long toleratedLagMillis) {
    this.bits = layout.bits;
    this.clock = clock;
    this.runAheadMillis = runAheadMillis;
    this.toleratedLagMillis = toleratedLagMillis;
    this.layoutEndMillis = layout.end().toEpochMilli();
  }

  void start() {
    report(null);
    stopped = false;
  }

  void stop() {
    stopped = true;
  }

  void report(@Nullable IdUnavailableException problem) {
    leaseProblem = problem;
    leaseFailures.addAndGet(problem == null ? 0 : 1);
  }

  void countSequenceWait() {
    sequenceWaits.incrementAndGet();
  }

  void countLostRecord() {
    lostRecords.incrementAndGet();
  }

  void countSealed(long ids) {
    idsInSealedSpans.addAndGet(ids);
  }

  void warnOfEnd(long nowMillis) {
    if (isNearEnd(nowMillis) && !warnedOfEnd.getAndSet(true)) {
      LOG.log(
          Level.WARNING,
          "The Snowflake layout runs out at "
              + Instant.ofEpochMilli(layoutEndMillis)
              + ", in less than a year. See 'Changing the layout' in the manual.");
    }
  }

  /** Returns whether no renewal could bring {@code tickAndSequence} inside the window. */
  boolean isPermanent(long tickAndSequence) {
    return stopped || isPastLayout(tickAndSequence);
  }

  /** Returns the error for a call that needs a value at or above the span's limit. */
  IdUnavailableException outsideWindow(Span span, long tickAndSequence) {
    if (stopped) {
      return Errors.stopped();
    }
    if (isPastLayout(tickAndSequence)) {
      return Errors.layoutRanOut(layoutEndMillis);
    }
    return tickAndSequence >= Span.SEALED
        ? Errors.noMachineId(leaseProblem)
        : Errors.windowEnded(span.untilMillis, leaseProblem);
  }

  SnowflakeStatus snapshot(Supplier<Span> currentSpan, boolean leased, @Nullable String store) {
    long earlier = idsInSealedSpans.get(); // Read before the span, so that none is counted twice.
    Span span = currentSpan.get();
    long high = clock.highMillis();
    long now = clock.read(span.followUpToMillis);
    long last = span.tickAndSequence.get();
    long first = span.firstFree(bits, last, now);
    boolean held = last < Span.SEALED;
    IdUnavailableException error = first >= span.limit ? outsideWindow(span, first) : null;
    if (high - now > toleratedLagMillis) {
      error = Errors.clockBehind(high - now, toleratedLagMillis);
    }
    return new Snapshot(
        held ? span.nodeId & ((1 << bits.machineBits) - 1) : null,
        span.nodeId >> bits.machineBits,
        leased,
        store,
        held && leased ? Instant.ofEpochMilli(span.untilMillis) : null,
        Instant.ofEpochMilli(Math.max(high, now)),
        Duration.ofMillis(
            Math.max(0, Math.max(high, held ? bits.startMillis(last) - runAheadMillis : 0) - now)),
        error == null ? null : error.getMessage(),
        warning(now),
        idsReported.accumulateAndGet(earlier + span.generated(last), Math::max),
        clock.rollbacks(),
        sequenceWaits.get(),
        leaseFailures.get(),
        lostRecords.get());
  }

  private @Nullable String warning(long nowMillis) {
    IdUnavailableException problem = leaseProblem;
    if (problem != null) {
      return problem.getMessage();
    }
    return isNearEnd(nowMillis)
        ? "The layout runs out at " + Instant.ofEpochMilli(layoutEndMillis) + "."
        : null;
  }

  private boolean isNearEnd(long nowMillis) {
    return layoutEndMillis - nowMillis < END_WARNING.toMillis();
  }

  private boolean isPastLayout(long tickAndSequence) {
    return tickAndSequence < Span.SEALED && tickAndSequence >> bits.sequenceBits >= bits.ticks;
  }
}
