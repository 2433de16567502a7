package dev.idgen.testing;

import dev.idgen.TimeSource;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/** Clocks that move only when told to, or when someone sleeps. */
public final class ManualTime implements TimeSource {
  public static final long START = Instant.parse("2026-01-01T00:00:00Z").toEpochMilli();

  private final AtomicLong nanos = new AtomicLong(7_000_000_000L);
  private volatile long offsetMillis = START - 7_000;
  private volatile boolean wallStands;

  /** Returns clocks that reach {@link #START} once a generator with no store has started. */
  public static ManualTime beforeTheWaitAtStart() {
    ManualTime time = new ManualTime();
    time.pass(-20);
    return time;
  }

  public void pass(long millis) {
    nanos.addAndGet(millis * 1_000_000);
  }

  public synchronized void step(long millis) {
    offsetMillis += millis;
  }

  public void freezeWallDuringSleep() {
    wallStands = true;
  }

  /** Returns the same clocks, on which a sleep calls {@code sleep} with its nanoseconds instead. */
  public TimeSource sleepingBy(LongConsumer sleep) {
    return new TimeSource() {
      @Override
      public long currentMillis() {
        return ManualTime.this.currentMillis();
      }

      @Override
      public long monotonicNanos() {
        return ManualTime.this.monotonicNanos();
      }

      @Override
      public void sleep(long sleepNanos) {
        sleep.accept(sleepNanos);
      }
    };
  }

  public long elapsedMillis() {
    return nanos.get() / 1_000_000 - 7_000;
  }

  @Override
  public long currentMillis() {
    return offsetMillis + nanos.get() / 1_000_000;
  }

  @Override
  public long monotonicNanos() {
    return nanos.get();
  }

  @Override
  public void sleep(long sleepNanos) {
    long before = currentMillis();
    nanos.addAndGet(sleepNanos);
    step(wallStands ? before - currentMillis() : 0);
  }
}
