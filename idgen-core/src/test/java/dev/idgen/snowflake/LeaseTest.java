package dev.idgen.snowflake;

import static dev.idgen.snowflake.SnowflakeLayout.DEFAULT;
import static dev.idgen.testing.ManualTime.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.idgen.IdUnavailableException;
import dev.idgen.lease.LeaseStore;
import dev.idgen.testing.MemoryStore;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Claims, renewals and releases, through outages and lost replies. */
class LeaseTest extends LeaseFixture {
  @Test
  void aStoreIsTakenToRememberUnlessItSaysOtherwise() {
    LeaseStore plain =
        new LeaseStore() {
          @Override
          public String name() {
            return "plain";
          }

          @Override
          public Map<String, String> list() {
            return Map.of();
          }

          @Override
          public String read(String key) {
            return null;
          }

          @Override
          public boolean compareAndSet(String key, String expected, String value) {
            return true;
          }
        };
    Node node = new Node(DEFAULT, plain, time, 0, settings -> settings);
    node.lease.round();

    assertThat(node.lease.isOpen()).isTrue();
  }

  @Test
  void longTicksAreNotSplitAcrossAHandover() {
    SnowflakeLayout layout = DEFAULT.withTick(Duration.ofMillis(10));
    store.put(0, "leased", 0, START + 3);
    time.pass(4);
    Node node = new Node(layout, store, time, 0, settings -> settings.leaseRange(0, 0));
    node.lease.round();
    assertThat(node.nextMillis()).isEqualTo(START + 10);
    time.pass(59_995);
    assertThat(node.nextMillis()).isEqualTo(START + 59_990);
    time.pass(1);
    assertThat(node.status().error()).contains("ended at 2026-01-01T00:01:00.004Z");
    node.lease.release();
    assertThat(store.until(0)).isEqualTo(START + 60_000);
  }

  @Test
  void theWindowGrowsWithAgeAndMostOfItIsAlwaysLeft() {
    Node node = onMachineFive();
    int calls = store.calls.get();
    int writes = store.writes.get();
    for (int i = 0; i < 2 * 7_200; i++) {
      beat(node, 1);
      long window = Math.min(HOUR, Math.max(60_000, 10 * time.elapsedMillis()));
      assertThat(store.until(5) - time.currentMillis()).isBetween(window * 5 / 6, window);
    }
    int renewals = store.writes.get() - writes;
    assertThat(renewals).isLessThan(45);
    assertThat(store.calls.get() - calls - renewals).as("a read in 5 s").isLessThan(1_440 + 45);
    assertThat(node.status().leaseEnd()).isEqualTo(Instant.ofEpochMilli(store.until(5)));
  }

  @Test
  void anOutageIsRiddenOutToTheWindowsEndAndThenRefusedUntilTheStoreIsBack() {
    Node node = onMachineFive();
    store.down = true;
    beat(node, 119);
    time.pass(499);
    assertThat(node.nextMillis()).isEqualTo(START + 59_999);
    assertThat(node.status().error()).isNull();
    assertThat(node.status().warning()).contains("connection refused");
    assertThat(node.status().leaseFailures()).isEqualTo(110);
    assertThatThrownBy(() -> Stream.generate(node.sequencer::next).limit(4096).toList())
        .isInstanceOf(IdUnavailableException.class)
        .hasMessageContainingAll(
            "ended at 2026-01-01T00:01:00Z", "memory lease store failed", "Bring the store back")
        .hasRootCauseInstanceOf(IOException.class);
    assertThat(time.elapsedMillis()).isEqualTo(59_999 + 100);
    assertThat(node.status().error()).isNotNull();
    store.down = false;
    beat(node, 1);
    assertThat(node.nextMillis()).isEqualTo(time.currentMillis());
    assertThat(node.status().warning()).isNull();
  }

  @Test
  void refusedCallsDoNotPushTheTimeOn() {
    Node node = onMachineFive();
    time.pass(59_999);
    time.freezeWallDuringSleep();
    long made = 0;
    for (int i = 0; i < 4_200; i++) {
      node.sequencer.report(new IdUnavailableException("Away.", "Wait."));
      made += catchThrowable(node.sequencer::next) == null ? 1 : 0;
    }
    assertThat(node.status().idsMade()).isEqualTo(made);
    node.sequencer.extend(START + 70_000);
    assertThat(node.sequencer.next())
        .isEqualTo(DEFAULT.lowest(Instant.ofEpochMilli(START + 60_000)) + (5 << 12) + 1);
  }

  @Test
  void aPausedHolderGeneratesNothingPastItsWindowAndMovesOn() {
    Node paused = onMachineFive();
    long before = paused.sequencer.next();
    time.pass(61_000);
    assertThat(onMachineFive().nextMachine()).isEqualTo(5);
    assertThatThrownBy(paused.sequencer::next)
        .hasMessageContaining("request to the lease store is pending");
    assertThat(time.elapsedMillis()).isEqualTo(61_000 + 15_000);
    beat(paused, 1);
    assertThat(paused.status().error()).contains("holds no machine ID");
    assertThat(paused.lease.isClaimed()).isFalse();
    beat(paused, 1);
    assertThat(paused.nextMachine()).isNotEqualTo(5);
    assertThat(paused.sequencer.next()).isGreaterThan(before);
  }

  @Test
  void aStepForwardIsFollowedOnlyOnceTheWindowCoversIt() {
    Node node = onMachineFive();
    store.down = true;
    time.step(59_000);
    beat(node, 10);
    assertThat(node.nextMillis()).isEqualTo(START + 5_000);
    store.down = false;
    beat(node, 1);
    assertThat(node.nextMillis()).isEqualTo(time.currentMillis());
    time.step(100 * 366 * 24 * HOUR);
    beat(node, 10);
    assertThat(store.until(5)).isLessThan(START + HOUR);
  }

  @Test
  void aLostReplyIsMadeGoodByReadingAgain() {
    AtomicBoolean losing = new AtomicBoolean(true);
    store =
        new MemoryStore() {
          @Override
          public boolean compareAndSet(String key, String expected, String value) throws Exception {
            if (super.compareAndSet(key, expected, value)
                && losing.get()
                && !key.equals("layout")) {
              throw new IOException("reply lost");
            }
            return !losing.get();
          }
        };
    Node node = node(settings -> settings.preferredMachineId(5));
    assertThat(node.lease.round()).hasMessageContaining("reply lost");
    assertThat(node.lease.isClaimed()).isFalse();
    beat(node, 40);
    assertThat(node.nextMachine()).isEqualTo(5);
    assertThat(node.status().leaseEnd()).isEqualTo(Instant.ofEpochMilli(START + 60_000));
    losing.set(false);
    beat(node, 1);
    assertThat(node.status().leaseEnd()).isEqualTo(Instant.ofEpochMilli(store.until(5)));
  }

  @Test
  void aRequestThatIsSentTwiceStillClaimsAndARaceDoesNotStopTheRelease() {
    store =
        new MemoryStore() {
          int refusedReleases;

          @Override
          public boolean compareAndSet(String key, String expected, String value) throws Exception {
            if (value.contains("released") && ++refusedReleases < 3) {
              return false;
            }
            super.compareAndSet(key, expected, value);
            return super.compareAndSet(key, expected, value);
          }
        };
    onMachineFive().lease.release();
    assertThat(store.records.get("5")).contains("state=released");
  }

  @Test
  void releaseStopsTheGeneratorEvenWhenTheStoreIsUnreachable() {
    Node node = onMachineFive();
    store.down = true;
    node.lease.release();
    assertThat(node.status().machineId()).isNull();
    assertThat(logs.containing("Could not release machine ID 5")).hasSize(1);
  }

  @Test
  void anErrorIsShownUntilAWriteSucceeds() {
    Node node = onMachineFive();
    store.down = true;
    beat(node, 10);
    store.down = false;
    store.readOnly = true;
    beat(node, 1);
    assertThat(node.status().warning()).contains("the store is read-only");
    store.readOnly = false;
    beat(node, 1);
    assertThat(node.status().warning()).isNull();
  }

  @Test
  void aStoreThatShouldNotLoseWritesIsStillCheckedEveryFiveSeconds() {
    Node node = onMachineFive();
    store.records.clear();
    beat(node, 10);

    assertThat(store.records).containsKeys("5", "layout");
    assertThat(node.status()).extracting("lostRecords").isEqualTo(1L);
  }

  @Test
  void renewalsThatAreAlwaysRejectedAreAFailureWithItsCause() {
    Node node = onMachineFive();
    store.rejecting = true;
    beat(node, 14);
    assertThat(node.status().warning()).as("two could be races with its own writes").isNull();
    beat(node, 8);

    assertThat(node.status().leaseFailures()).isEqualTo(8);
    assertThat(node.status().warning()).contains("compare-and-set rejects", "'5'", "replica");
    beat(node, 120);
    assertThatThrownBy(node.sequencer::next).hasMessageContaining("compare-and-set rejects");
    store.rejecting = false;
    beat(node, 1);
    assertThat(node.status().warning()).isNull();
    assertThat(node.nextMachine()).isEqualTo(5);
  }

  @Test
  void aReleaseThatIsAlwaysRejectedIsLogged() {
    Node node = onMachineFive();
    store.rejecting = true;
    node.lease.release();

    assertThat(logs.containing("Could not release machine ID 5"))
        .singleElement()
        .asString()
        .contains("compare-and-set rejects");
  }
}
