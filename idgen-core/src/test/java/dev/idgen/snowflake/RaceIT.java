package dev.idgen.snowflake;

import dev.idgen.TimeSource;
import dev.idgen.testing.ManualTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jetbrains.lincheck.Lincheck;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Lincheck explores the interleavings of two generating threads and the lease's thread. */
@Tag("slow")
class RaceIT {
  private static final int INTERLEAVINGS = Integer.getInteger("interleavings", 400);
  private static final long START = ManualTime.START;
  private static final SnowflakeLayout LAYOUT =
      SnowflakeLayout.of(Instant.ofEpochMilli(START), 41, 2, 1);

  /**
   * A sequencer whose clock moves only when told to, and whose callers give up rather than wait.
   */
  static final class Race implements TimeSource {
    final Sequencer sequencer =
        new Sequencer(LAYOUT, this, RollbackPolicy.CONTINUE, Duration.ZERO, 0, nodeId -> {});
    final List<long[]> calls = new CopyOnWriteArrayList<>();
    final AtomicLong order = new AtomicLong();
    volatile long millis;
    volatile long sealedAt;

    void generate() {
      long began = order.incrementAndGet();
      try {
        long id = sequencer.next();
        calls.add(new long[] {began, order.incrementAndGet(), id});
      } catch (IllegalStateException refused) {
        order.incrementAndGet();
      }
    }

    void run(Runnable lease) {
      generate();
      Runnable twice =
          () -> {
            generate();
            generate();
          };
      List<Thread> threads = List.of(new Thread(twice), new Thread(twice), new Thread(lease));
      threads.forEach(Thread::start);
      for (Thread thread : threads) {
        try {
          thread.join();
        } catch (InterruptedException e) {
          throw new AssertionError(e);
        }
      }
      for (long[] one : calls) {
        for (long[] other : calls) {
          check(one == other || one[2] != other[2], "duplicate");
          check(one[1] > other[0] || one[2] < other[2], "out of order");
        }
      }
    }

    void checkEndsBy(int nodeId, long untilMillis) {
      for (long[] call : calls) {
        check(
            (call[2] >> 1 & 3) != nodeId || START + (call[2] >> 3) < untilMillis,
            "outside the window");
      }
    }

    @Override
    public long currentMillis() {
      return START + millis;
    }

    @Override
    public long monotonicNanos() {
      return 0;
    }

    @Override
    public void sleep(long nanos) {
      throw new IllegalStateException("gave up");
    }
  }

  private static void check(boolean holds, String otherwise) {
    if (!holds) {
      throw new AssertionError(otherwise);
    }
  }

  private static void explore(long windowMillis, Consumer<Race> lease, Consumer<Race> afterwards) {
    new Race().sequencer.start(); // Loads the classes, which the model checker should not explore.
    Lincheck.runConcurrentTest(
        INTERLEAVINGS,
        () -> {
          Race race = new Race();
          race.sequencer.open(3, START, START + windowMillis, 0);
          race.run(() -> lease.accept(race));
          check(!race.calls.isEmpty(), "nothing was generated");
          afterwards.accept(race);
        });
  }

  @Test
  void whileTheClockMoves() {
    explore(
        9,
        race -> {
          race.millis = 1;
          race.millis = 3;
        },
        race -> check(race.calls.size() == 5, "a call was refused"));
  }

  @Test
  void whileTheLimitMoves() {
    explore(1, race -> race.sequencer.extend(START + 2), race -> race.checkEndsBy(3, START + 2));
  }

  @Test
  void whileTheMachineIdChanges() {
    explore(
        9,
        race -> {
          race.sealedAt = race.sequencer.seal();
          race.sequencer.open(1, START, START + 9, 0);
        },
        race -> race.checkEndsBy(3, race.sealedAt));
  }

  @Test
  void whileTheGeneratorCloses() {
    explore(
        9,
        race -> {
          race.sequencer.stop();
          race.sealedAt = race.sequencer.seal();
        },
        race -> race.checkEndsBy(3, race.sealedAt));
  }
}
