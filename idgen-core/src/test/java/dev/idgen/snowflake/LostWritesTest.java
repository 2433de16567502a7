package dev.idgen.snowflake;

import static dev.idgen.snowflake.SnowflakeLayout.DEFAULT;
import static dev.idgen.testing.ManualTime.START;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The lease protocol on a store that can lose writes. */
class LostWritesTest extends LeaseFixture {

  @BeforeEach
  void forgetful() {
    store.forgetful = true;
  }

  @Test
  void aClaimIsUsedAfterThreeUnbrokenHeartbeats() {
    Node node = node(settings -> settings.preferredMachineId(5));
    node.lease.round();
    assertThat(store.until(5)).isEqualTo(START + 61_500);
    assertThat(node.lease.isClaimed()).isTrue();
    beat(node, 2);
    store.down = true;
    beat(node, 1);
    store.down = false;
    beat(node, 3);
    assertThat(node.lease.isOpen()).isFalse();
    beat(node, 1);
    assertThat(node.nextMachine()).isEqualTo(5);
  }

  @Test
  void aHolderWritesBackWhatIsGoneOrOlder() {
    store.put(5, "leased", START - 9_000, START - 1);
    Map<String, String> beforeClaim = Map.copyOf(store.records);
    Node node = onMachineFive();
    Map<String, String> beforeRenewal = Map.copyOf(store.records);
    beat(node, 30);
    for (Map<String, String> snapshot :
        List.of(Map.<String, String>of(), beforeClaim, beforeRenewal)) {
      long until = store.until(5);
      store.records.clear();
      store.records.putAll(snapshot);
      beat(node, 1);
      assertThat(store.records).containsKey("layout");
      assertThat(store.until(5)).isGreaterThan(until);
      assertThat(node.nextMachine()).isEqualTo(5);
    }
    assertThat(logs.containing("WARNING Wrote back")).hasSize(3);
    store.records.clear();
    node.lease.release();
    assertThat(store.until(5)).isEqualTo(time.currentMillis() + 1);
  }

  @Test
  void aForgottenHolderLeavesAtOnceAndCarriesOnAboveItsLastTick() {
    Node node = onMachineFive();
    long last = node.sequencer.next();
    store.put(5, "leased", START, START + 60_000);
    time.step(-HOUR);
    beat(node, 1);
    assertThat(node.status().machineId()).isNull();
    beat(node, 4);
    assertThat(node.nextMachine()).isNotEqualTo(5);
    assertThat(node.nextMillis()).isGreaterThan(DEFAULT.timestampOf(last).toEpochMilli());
    assertThat(store.records.get("5")).contains("rival");
  }

  @Test
  void aWriteBackExtendsTheWindowOnlyOnceItHasStood() {
    Node node = onMachineFive();
    time.pass(70_000);
    store.records.clear();
    beat(node, 3);
    assertThat(node.status().error()).isNotNull();
    beat(node, 1);
    assertThat(node.nextMachine()).isEqualTo(5);
  }

  @Test
  void aHolderStopsIfAnotherLayoutGotInFirst() {
    Node node = onMachineFive();
    store.records.clear();
    store.records.put("layout", "v=1 another");
    beat(node, 1);
    assertThat(node.status().error()).contains("'v=1 another'");
  }

  @Test
  void withLongTicksANewcomerOutwaitsWhatAForgottenHolderBorrowed() {
    SnowflakeLayout slow =
        SnowflakeLayout.of(Instant.ofEpochMilli(START), 30, 1, 1).withTick(Duration.ofSeconds(1));
    Node holder = new Node(slow, store, time, 1, settings -> settings.leaseRange(0, 0));
    beat(holder, 8);
    time.pass(700);
    store.records.clear();
    Node newcomer = new Node(slow, store, time, 2, settings -> settings.leaseRange(0, 0));
    newcomer.lease.round();
    time.pass(400);
    long borrowed = LongStream.generate(holder::nextMillis).limit(3).max().orElseThrow();
    holder.lease.round();
    time.pass(100);
    while (!newcomer.lease.isOpen()) {
      beat(newcomer, 1);
    }

    assertThat(newcomer.nextMillis()).isGreaterThan(borrowed);
  }

  @Test
  void eachLossIsCountedOnceAndAnExpiryIsNone() {
    Node node = onMachineFive();
    store.records.remove("5");
    store.readOnly = true;
    beat(node, 3);
    store.readOnly = false;
    beat(node, 4);
    assertThat(node.status()).extracting("lostRecords").isEqualTo(1L);
    store.put(5, "released", START + 1, START + 2);
    beat(node, 5);
    assertThat(node.status()).extracting("lostRecords").isEqualTo(2L);
    store.put(5, "leased", store.until(5), store.until(5) + 60_000);
    beat(node, 1);
    assertThat(node.status()).extracting("machineId", "lostRecords").containsExactly(null, 2L);
  }

  @Test
  void twoHoldersOfOneMachineIdSeldomCollideAtALowRate() {
    Node cutOff = onMachineFive();
    store.records.clear();
    Node newcomer = onMachineFive();
    int collisions = 0;
    for (int i = 0; i < 10_000; i++) {
      time.pass(3);
      collisions += cutOff.sequencer.next() == newcomer.sequencer.next() ? 1 : 0;
    }
    assertThat(collisions).as("one in 4,096 by chance").isLessThan(15);
  }

  @Test
  void aRestoreDoesNotReviveAnExpiredLeaseBesideItsSuccessor() {
    Node paused = onMachineFive();
    Map<String, String> backup = Map.copyOf(store.records);
    time.pass(60_000);
    Node successor = onMachineFive();
    store.records.putAll(backup);

    beat(paused, 1);
    assertThat(paused.status().error()).contains("ended at");
    beat(successor, 1);
    beat(paused, 1);
    assertThat(paused.status().machineId()).isNull();
    assertThat(successor.nextMachine()).isEqualTo(5);
  }

  @Test
  void aWriteBackServesItsProbationEvenIfTheLeaseHasNotExpired() {
    Node node = onMachineFive();
    Instant end = node.status().leaseEnd();
    time.pass(30_000);
    store.records.clear();

    beat(node, 3);
    assertThat(node.status().leaseEnd()).isEqualTo(end);
    beat(node, 1);
    assertThat(node.status().leaseEnd()).isAfter(end);
  }
}
