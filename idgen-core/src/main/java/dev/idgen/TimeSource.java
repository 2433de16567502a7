package dev.idgen;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Clock;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** The two clocks that a generator reads, and its way to wait. Implementations are thread-safe. */
public interface TimeSource {

  /** Returns the wall clock in Unix milliseconds. It may jump in either direction. */
  long currentMillis();

  /** Returns nanoseconds since an arbitrary origin. The value never decreases. */
  long monotonicNanos();

  /** Waits for at least {@code nanos}, and keeps the thread's interrupt status. */
  default void sleep(long nanos) {
    long end = System.nanoTime() + nanos;
    boolean interrupted = false;
    for (long left = nanos; left > 0; left = end - System.nanoTime()) {
      interrupted |= Thread.interrupted(); // An interrupted thread would not park, but spin.
      LockSupport.parkNanos(left);
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Returns the JVM's own clocks. */
  static TimeSource system() {
    return new TimeSource() {
      @Override
      public long currentMillis() {
        return System.currentTimeMillis();
      }

      @Override
      public long monotonicNanos() {
        return System.nanoTime();
      }
    };
  }

  /**
   * Returns a source for tests that reads {@code clock}. When the clock is moved forward, that
   * counts as time that has passed, so generators follow at once.
   */
  static TimeSource of(Clock clock) {
    long originMillis = clock.millis();
    AtomicLong highMillis = new AtomicLong(originMillis);
    return new TimeSource() {
      @Override
      public long currentMillis() {
        return clock.millis();
      }

      @Override
      public long monotonicNanos() {
        long movedMillis = highMillis.accumulateAndGet(clock.millis(), Math::max) - originMillis;
        return System.nanoTime() + MILLISECONDS.toNanos(movedMillis);
      }
    };
  }
}
