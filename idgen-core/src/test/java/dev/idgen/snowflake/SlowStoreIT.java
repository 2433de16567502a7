package dev.idgen.snowflake;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.idgen.IdUnavailableException;
import dev.idgen.testing.MemoryStore;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Stores that answer late or never, in real time. */
@Tag("slow")
@Execution(ExecutionMode.CONCURRENT)
class SlowStoreIT {
  private final MemoryStore store = new MemoryStore();
  private final SnowflakeGenerator.Builder builder = SnowflakeGenerator.builder().store(store);

  private static ConditionFactory soon() {
    return await().atMost(Duration.ofSeconds(90));
  }

  @Test
  void aQueueOfThreeSecondsCostsNoStartAndNoRelease() {
    store.forgetful = true;
    store.records.put("layout", "v=1 " + new Bits(SnowflakeLayout.DEFAULT).fingerprint());
    store.beforeEachCall = () -> Thread.sleep(3_000);
    try (SnowflakeGenerator generator = builder.preferredMachineId(5).build()) {
      assertThat(generator.nextId()).isPositive();
    }
    assertThat(store.records.get("5")).contains("released");
  }

  @Test
  void aQueueOfThreeSecondsCostsNoLease() {
    try (SnowflakeGenerator generator = builder.leaseDuration(Duration.ofSeconds(20)).build()) {
      Instant firstEnd = generator.status().leaseEnd();
      store.beforeEachCall = () -> Thread.sleep(3_000);
      soon().until(() -> String.valueOf(generator.status().warning()).contains("no response"));
      soon().until(() -> generator.nextId() > 0 && generator.status().leaseEnd().isAfter(firstEnd));
      assertThat(generator.status().error()).isNull();
      store.beforeEachCall = () -> {};
    }
  }

  @Test
  void aPinnedMachineIdGeneratesThroughASlowStore() {
    try (SnowflakeGenerator generator = builder.machineId(5).build()) {
      Instant pastTwoReservations = Instant.now().plusSeconds(17);
      store.beforeEachCall = () -> Thread.sleep(3_000);
      soon()
          .until(
              () ->
                  generator.layout().timestampOf(generator.nextId()).isAfter(pastTwoReservations));
      store.beforeEachCall = () -> {};
    }
  }

  @Test
  void aClientThatNeedsSevenSecondsToConnectIsNotInterrupted() {
    AtomicBoolean connected = new AtomicBoolean();
    store.beforeEachCall =
        () -> {
          Thread.sleep(connected.get() ? 0 : 7_000);
          connected.set(true);
        };
    try (SnowflakeGenerator generator = builder.build()) {
      assertThat(generator.nextId()).isPositive();
    }
  }

  @Test
  void aCallThatHangsIsSentAgainAndThenInterrupted() {
    AtomicBoolean first = new AtomicBoolean(true);
    AtomicBoolean interrupted = new AtomicBoolean();
    store.beforeEachCall =
        () -> {
          try {
            new CountDownLatch(first.getAndSet(false) ? 1 : 0).await();
          } catch (InterruptedException e) {
            interrupted.set(true);
          }
        };
    try (SnowflakeGenerator generator = builder.build()) {
      soon().untilTrue(interrupted);
      assertThat(generator.status().leaseFailures()).isPositive();
      assertThat(generator.nextId()).isPositive();
    }
  }

  @Test
  void aSilentStoreFailsStartupWithItsLastErrorAndHoldsFourThreadsAtMost() {
    AtomicInteger calls = new AtomicInteger();
    Semaphore never = new Semaphore(0);
    store.beforeEachCall =
        () -> {
          if (calls.incrementAndGet() == 1) {
            throw new IOException("too many connections");
          }
          never.acquireUninterruptibly();
        };
    try {
      assertThatThrownBy(builder::build)
          .isInstanceOf(IdUnavailableException.class)
          .hasMessageContainingAll("no response within 20 s", "too many connections");
      assertThat(never.getQueueLength()).isBetween(1, 4);
    } finally {
      never.release(100);
    }
  }

  @Test
  void closeDoesNotWaitOutASilentStore() {
    SnowflakeGenerator generator = builder.build();
    store.beforeEachCall = new CountDownLatch(1)::await;
    soon().until(() -> generator.status().warning() != null);
    long began = System.nanoTime();
    generator.close();

    assertThat(NANOSECONDS.toSeconds(System.nanoTime() - began))
        .as("a running call's limit")
        .isLessThan(50);
    assertThat(store.disconnects).hasValue(1);
  }

  @Test
  void lookupsEndWhileTheStoreIsSilent() {
    try (SnowflakeGenerator generator = builder.build()) {
      CountDownLatch silence = new CountDownLatch(1);
      store.beforeEachCall = silence::await;

      assertThat(generator.mintedBy(generator.nextId())).isEmpty();
      assertThatThrownBy(generator::fleet).hasMessageContaining("no response within 3 s");
      silence.countDown();
      soon().until(() -> generator.mintedBy(generator.nextId()).isPresent());
    }
  }

  @Test
  void aFloodOfLookupsOnOneConnectionDoesNotStarveTheHeartbeat() {
    ReentrantLock connection = new ReentrantLock();
    AtomicInteger longestQueue = new AtomicInteger();
    store.beforeEachCall =
        () -> {
          connection.lockInterruptibly();
          try {
            Thread.sleep(50);
            longestQueue.accumulateAndGet(connection.getQueueLength(), Math::max);
          } finally {
            connection.unlock();
          }
        };
    ExecutorService callers = Executors.newCachedThreadPool();
    try (SnowflakeGenerator generator = builder.leaseDuration(Duration.ofSeconds(10)).build()) {
      long id = generator.nextId();
      Instant firstEnd = generator.status().leaseEnd();
      for (int i = 0; i < 100; i++) {
        Runnable lookup = i % 2 == 0 ? () -> generator.mintedBy(id) : generator::fleet;
        callers.execute(
            () -> {
              while (!callers.isShutdown()) {
                try {
                  lookup.run();
                } catch (IdUnavailableException busy) {
                  // The flood may cost a lookup, but not the lease.
                }
              }
            });
      }
      soon().until(() -> generator.layout().timestampOf(generator.nextId()).isAfter(firstEnd));

      assertThat(store.lists).hasPositiveValue();
      assertThat(longestQueue).as("the heartbeat or one lookup").hasValueLessThanOrEqualTo(1);
    } finally {
      callers.shutdownNow();
    }
  }
}
