package dev.idgen.snowflake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.IdGenerator;
import dev.idgen.IdScheme;
import dev.idgen.ksuid.KsuidGenerator;
import dev.idgen.objectid.ObjectIdGenerator;
import dev.idgen.typeid.TypeIdGenerator;
import dev.idgen.ulid.UlidGenerator;
import dev.idgen.uuid.UuidV7Generator;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A host that is awake for a moment between suspensions, which monotonic time leaves out. */
class SuspendedHostTest extends LeaseFixture {
  private static final long SUSPENSION = 600_000;

  /** Returns by how many suspensions the last ID of a waking period was behind, at most. */
  private long mostBehind(Runnable halfASecond, LongSupplier nextMillis) {
    long most = 0;
    for (int wake = 0; wake < 100; wake++) {
      time.step(SUSPENSION);
      long behind = 0;
      for (int i = 0; i < 3; i++) {
        behind = time.currentMillis() - nextMillis.getAsLong();
        halfASecond.run();
      }
      most = Math.max(most, behind);
    }
    return Math.round((double) most / SUSPENSION);
  }

  @Test
  void withNoStoreIdsStayOneSuspensionBehind() {
    try (SnowflakeGenerator generator =
        SnowflakeGenerator.builder().machineId(1).timeSource(time).build()) {
      LongSupplier next = () -> generator.layout().timestampOf(generator.nextId()).toEpochMilli();

      assertThat(mostBehind(() -> time.pass(500), next)).isEqualTo(1);
    }
  }

  @ParameterizedTest
  @CsvSource({"false, false, 1", "false, true, 1", "true, false, 2", "true, true, 3"})
  void withAStoreTheLagDoesNotAccumulate(boolean forgetful, boolean pinned, long suspensions) {
    store.forgetful = forgetful;
    Node node = started(settings -> pinned ? settings.machineId(5) : settings);

    assertThat(mostBehind(() -> beat(node, 1), node::nextMillis)).isEqualTo(suspensions);
    beat(node, 20);
    assertThat(node.nextMillis()).isEqualTo(time.currentMillis());
  }

  @Test
  void aWildReadingOnTopOfAJumpIsNotFollowed() {
    Node node = onMachineFive();
    time.step(SUSPENSION);
    beat(node, 3);
    time.step(24 * HOUR);
    beat(node, 4);
    time.step(-24 * HOUR);
    beat(node, 1);

    assertThat(node.nextMillis()).isEqualTo(time.currentMillis());
  }

  @Test
  void schemesWithNoMachineIdFollowAtOnce() {
    assertFollows(UuidV7Generator.create(time), UuidV7Generator.SCHEME);
    assertFollows(UlidGenerator.create(time), UlidGenerator.SCHEME);
    assertFollows(
        TypeIdGenerator.create("user", UuidV7Generator.create(time)), TypeIdGenerator.SCHEME);
    assertFollows(KsuidGenerator.create(time), KsuidGenerator.SCHEME);
    assertFollows(ObjectIdGenerator.create(time), ObjectIdGenerator.SCHEME);
  }

  private void assertFollows(IdGenerator<?> generator, IdScheme scheme) {
    for (int wake = 0; wake < 8; wake++) {
      time.step(SUSPENSION);
      Instant now = Instant.ofEpochMilli(time.currentMillis());
      assertThat(scheme.parse(generator.nextId().toString()).timestamp())
          .isBetween(now.truncatedTo(ChronoUnit.SECONDS), now);
      time.pass(1_500);
    }
  }

  @Test
  void aProcessWithNoMachineIdJudgesLeasesByTheLastJump() {
    store.put(5, "leased", 0, time.currentMillis() + SUSPENSION * 3 / 2);
    Node node = node(settings -> settings.leaseRange(5, 5));
    time.step(SUSPENSION);
    beat(node, 3);
    time.step(SUSPENSION);
    beat(node, 10);

    assertThat(node.nextMillis()).isEqualTo(time.currentMillis());
  }
}
