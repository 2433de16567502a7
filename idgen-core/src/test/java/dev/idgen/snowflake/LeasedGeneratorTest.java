package dev.idgen.snowflake;

import static dev.idgen.testing.ManualTime.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.idgen.IdUnavailableException;
import dev.idgen.TimeSource;
import dev.idgen.testing.Logs;
import dev.idgen.testing.ManualTime;
import dev.idgen.testing.MemoryStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** The generator with its heartbeat thread. */
class LeasedGeneratorTest {
  private static final String RIVAL = "v=1 state=released token=a since=0 until=0 holder=rival";

  private final MemoryStore store = new MemoryStore();
  private final ManualTime time = new ManualTime();

  private SnowflakeGenerator.Builder builder() {
    return SnowflakeGenerator.builder().store(store).timeSource(time);
  }

  @Test
  void twoGeneratorsInOneJvmAreEachRenewedAndReleased() {
    try (SnowflakeGenerator one = builder().preferredMachineId(1).build();
        SnowflakeGenerator two = builder().preferredMachineId(2).build()) {
      assertThat(one.nextId()).isNotEqualTo(two.nextId());
      assertThat(one.status().leased()).isTrue();
      assertThat(one.status().store()).isEqualTo("memory");
      time.pass(30_000);
      await().until(() -> store.until(1) > START + 60_000 && store.until(2) > START + 60_000);
    }
    assertThat(List.of(store.records.get("1"), store.records.get("2")))
        .allMatch(text -> text.contains("released"));
    assertThat(store.disconnects).hasValue(2);
    await()
        .until(
            () ->
                Thread.getAllStackTraces().keySet().stream()
                    .noneMatch(thread -> thread.getName().matches("idgen-(lease|store)")));
  }

  @Test
  void anInterruptedThreadStillReleasesTheMachineId() {
    SnowflakeGenerator generator = builder().preferredMachineId(1).build();
    Thread.currentThread().interrupt();
    generator.close();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(store.records.get("1")).contains("released");
  }

  @Test
  void startWaitsOutTheProbationAndTakesANewLeaseAfterAStop() {
    store.forgetful = true;
    try (SnowflakeGenerator generator = builder().preferredMachineId(1).build()) {
      assertThat(generator.status().machineId()).isNull();
      generator.start();
      assertThat(time.elapsedMillis()).isBetween(1_500L, 1_600L);
      String first = store.records.get("1").split(" ", -1)[2];
      generator.stop();
      generator.start();
      assertThat(generator.status().machineId()).isEqualTo(1);
      assertThat(store.records.get("1")).contains("leased").doesNotContain(first);
    }
  }

  @Test
  void buildWaitsForThePartOfALongProbationThatAFirstCallCouldNot() {
    store.forgetful = true;
    SnowflakeLayout seconds = SnowflakeLayout.DEFAULT.withTick(Duration.ofSeconds(1));
    try (SnowflakeGenerator generator = builder().layout(seconds).build()) {
      long built = time.elapsedMillis();
      generator.start();

      assertThat(time.elapsedMillis()).isBetween(3_000L, 3_100L);
      assertThat(time.elapsedMillis() - built).isLessThanOrEqualTo(1_500);
    }
  }

  @Test
  void aClaimOnProbationIsReadOnceAHeartbeat() {
    store.forgetful = true;
    try (SnowflakeGenerator generator = builder().build()) {
      int callsToClaim = store.calls.get();
      time.pass(200);
      generator.start();

      // Four reads, and room for the heartbeat's thread, which runs on real time.
      assertThat(store.calls.get() - callsToClaim).isBetween(4, 10);
      assertThat(time.elapsedMillis()).isEqualTo(1_500);
    }
  }

  @Test
  void aLostMachineIdIsLoggedAndReplacedAndTheHeartbeatEndsWithTheGenerator() {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    try (Logs logs = new Logs();
        SnowflakeGenerator generator = builder().leaseRange(1, 2).preferredMachineId(1).build()) {
      store.put(1, "leased", START + 60_000, START + 120_000);
      time.pass(30_000);
      await().until(() -> Objects.equals(generator.status().machineId(), 2));

      assertThat(logs.containing("Leaving machine ID 1: another process")).hasSize(1);
      assertThat(logs.containing("is available again")).isEmpty();
    }
    await()
        .until(
            () ->
                Thread.getAllStackTraces().keySet().stream()
                    .allMatch(
                        thread ->
                            before.contains(thread) || !thread.getName().equals("idgen-lease")));
  }

  @Test
  void theHeartbeatOutlivesAnErrorAndShowsIt() {
    AtomicBoolean starved = new AtomicBoolean();
    TimeSource starving =
        new TimeSource() {
          @Override
          public long currentMillis() {
            if (starved.get() && Thread.currentThread().getName().equals("idgen-lease")) {
              throw new OutOfMemoryError("Java heap space");
            }
            return time.currentMillis();
          }

          @Override
          public long monotonicNanos() {
            return time.monotonicNanos();
          }
        };
    try (SnowflakeGenerator generator =
        builder().timeSource(starving).preferredMachineId(1).build()) {
      starved.set(true);
      await()
          .untilAsserted(
              () -> assertThat(generator.status().warning()).contains("error in this JVM"));
      starved.set(false);
      time.pass(30_000);

      await().until(() -> store.until(1) > START + 60_000 && generator.status().warning() == null);
    }
  }

  @Test
  void anOutageIsLoggedOnceEachWay() {
    try (Logs logs = new Logs();
        SnowflakeGenerator generator = builder().build()) {
      store.down = true;
      time.pass(30_000);
      await().until(() -> generator.status().leaseFailures() >= 3);
      store.down = false;
      await().until(() -> !logs.containing("is available again").isEmpty());
      assertThat(logs.lines).hasSize(3);
      assertThat(logs.containing("lease store failed")).hasSize(1);
    }
  }

  @Test
  void aStoreThatIsUnreachableOrFullFailsStartup() {
    store.down = true;
    assertThatThrownBy(builder()::build)
        .isInstanceOf(IdUnavailableException.class)
        .hasMessageContaining("connection refused");
    assertThat(store.calls).hasValue(5);
    assertThat(store.disconnects).hasValue(1);
    assertThat(time.elapsedMillis()).isEqualTo(2_000);
    store.down = false;
    store.put(0, "leased", 0, START + 60_000);
    assertThatThrownBy(builder().leaseRange(0, 0)::build).hasMessageContaining("taken");
    assertThat(time.elapsedMillis()).isEqualTo(2_000);
  }

  @Test
  void aStoreThatKeepsNoClaimOrRejectsItFailsStartup() {
    MemoryStore leaky =
        new MemoryStore() {
          @Override
          public boolean compareAndSet(String key, String expected, String value) {
            records.put(key, key.equals("layout") ? value : RIVAL + writes.incrementAndGet());
            return key.equals("layout");
          }
        };
    assertThatThrownBy(builder().store(leaky)::build).hasMessageContaining("within 60 s");
    assertThat(time.elapsedMillis()).isBetween(60_000L, 60_100L);
    IdUnavailableException error = new IdUnavailableException("No table.", "Make it.");
    MemoryStore refusing =
        new MemoryStore() {
          @Override
          public String read(String key) {
            throw error;
          }
        };
    assertThatThrownBy(builder().store(refusing)::build).isSameAs(error);
  }

  @Test
  void aReadOnlyStoreFailsStartupWithinSecondsInItsOwnWords() {
    builder().build().close();
    store.readOnly = true;

    assertThatThrownBy(builder()::build).hasMessageContaining("the store is read-only");
    assertThat(time.elapsedMillis()).isEqualTo(2_000);
  }

  @Test
  void aLostRaceOnASlowStoreDoesNotFailStartup() {
    AtomicBoolean raced = new AtomicBoolean();
    MemoryStore slow =
        new MemoryStore() {
          @Override
          public boolean compareAndSet(String key, String expected, String value) throws Exception {
            return (key.equals("layout") || raced.getAndSet(true))
                && super.compareAndSet(key, expected, value);
          }
        };
    slow.beforeEachCall = () -> time.pass(19_000);

    try (SnowflakeGenerator generator = builder().store(slow).build()) {
      assertThat(generator.status().machineId()).isNotNull();
    }
  }

  @Test
  void aStoreThatRejectsEveryWriteFailsAStartOrABackfillWithinSeconds() {
    store.rejecting = true;
    assertThatThrownBy(builder()::build)
        .hasMessageContaining("rejects writes to the record 'layout'");
    store.rejecting = false;
    try (SnowflakeGenerator running = builder().build()) {
      store.rejecting = true;

      assertThatThrownBy(builder()::build).hasMessageContaining("compare-and-set rejects");
      assertThatThrownBy(running::backfill).hasMessageContaining("compare-and-set rejects");
      assertThat(time.elapsedMillis()).isLessThan(7_000);
    }
  }

  @Test
  void theReleaseCanBeSentToAnotherLog() {
    List<String> lines = new ArrayList<>();
    try (Logs logs = new Logs()) {
      SnowflakeGenerator generator = builder().preferredMachineId(1).build();
      generator.logReleaseTo((level, line) -> lines.add(level + " " + line));
      generator.close();

      assertThat(lines).singleElement().asString().startsWith("INFO Released machine ID 1 ");
      assertThat(logs.containing("Released")).isEmpty();
    }
  }
}
