package dev.idgen.snowflake;

import static dev.idgen.testing.ManualTime.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.IdUnavailableException;
import dev.idgen.testing.Logs;
import dev.idgen.testing.ManualTime;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClockStepTest {
  private static final long HOUR = 3_600_000;
  private final ManualTime time = ManualTime.beforeTheWaitAtStart();
  @AutoClose private final Logs logs = new Logs();

  private SnowflakeGenerator generator(RollbackPolicy policy) {
    return SnowflakeGenerator.builder().machineId(1).timeSource(time).onRollback(policy).build();
  }

  private static long nextMillis(SnowflakeGenerator generator) {
    return generator.layout().timestampOf(generator.nextId()).toEpochMilli() - START;
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2_000, HOUR})
  void aRefusedCallChangesNothing(long step) {
    SnowflakeGenerator generator = generator(RollbackPolicy.FAIL);
    long third = generator.nextIds(3)[2];
    time.step(-step);
    assertThatThrownBy(generator::nextId)
        .isInstanceOf(IdUnavailableException.class)
        .hasMessageContainingAll(step + " ms behind", "allows 0 ms", "on-rollback=continue");
    assertThat(generator.status().error()).contains("stepped back");
    time.step(step);
    assertThat(generator.nextId()).isEqualTo(third + 1);
    assertThat(generator.status().error()).isNull();
  }

  @Test
  void waitOutlastsASmallStepAndRefusesALargerOneAtOnce() {
    SnowflakeGenerator generator = generator(RollbackPolicy.WAIT);
    generator.nextId();
    time.step(-5);
    assertThat(generator.status().error()).isNull();
    assertThat(nextMillis(generator)).isZero();
    assertThat(time.elapsedMillis()).isEqualTo(5);
    time.step(-6);
    assertThatThrownBy(generator::nextId).hasMessageContainingAll("6 ms behind", "allows 5 ms");
    assertThat(time.elapsedMillis()).isEqualTo(5);
  }

  @Test
  void waitIsBoundedWhenTheClockStandsStill() {
    SnowflakeGenerator generator = generator(RollbackPolicy.WAIT);
    time.step(-2);
    time.freezeWallDuringSleep();
    assertThatThrownBy(generator::nextId).hasMessageContaining("2 ms behind");
    assertThat(time.elapsedMillis()).isEqualTo(6);
  }

  @Test
  void continueStaysOnTheLastTickUntilTheClockCatchesUp() {
    SnowflakeGenerator generator = generator(RollbackPolicy.CONTINUE);
    generator.nextId();
    time.step(-2_000);
    assertThat(generator.status().clockLag()).hasSeconds(2);
    for (int i = 0; i < 20; i++) {
      assertThat(nextMillis(generator)).isZero();
      time.pass(100);
    }
    time.pass(7);
    assertThat(nextMillis(generator)).isEqualTo(7);
    assertThat(generator.status().clockRollbacks()).isEqualTo(1);
    assertThat(logs.lines)
        .containsExactly(
            "WARNING Clock rollback: the clock stepped back by 2000 ms",
            "INFO The clock has caught up");
  }

  @Test
  void underLoadContinueMovesNoFasterThanMonotonicTimeAndEarnsNoCredit() {
    SnowflakeGenerator generator = generator(RollbackPolicy.CONTINUE);
    time.step(-HOUR);
    time.pass(60_000);
    generator.nextIds(4096 * 100);
    assertThat(time.elapsedMillis() - 60_000).isBetween(78L, 91L);
    assertThat(nextMillis(generator)).isBetween(100L, 101L);
    assertThat(generator.status().clockLag().toMillis())
        .isEqualTo(START + 90 - time.currentMillis());
  }

  @Test
  void oneWildReadingDoesNoHarm() {
    SnowflakeGenerator generator = generator(RollbackPolicy.FAIL);
    for (int i = 1; i <= 2; i++) {
      time.pass(5_000);
      time.step(50 * 24 * HOUR);
      assertThat(nextMillis(generator)).isEqualTo(time.elapsedMillis());
      time.step(-50 * 24 * HOUR);
      time.pass(1);
      assertThat(nextMillis(generator)).isEqualTo(time.elapsedMillis());
    }
  }

  @Test
  void aStepForwardIsFollowedOnceItHasLastedButAPauseAtOnce() {
    SnowflakeGenerator generator = generator(RollbackPolicy.CONTINUE);
    time.pass(HOUR);
    assertThat(nextMillis(generator)).isEqualTo(HOUR);
    time.step(HOUR);
    assertThat(nextMillis(generator)).isEqualTo(HOUR);
    time.pass(2_999);
    assertThat(nextMillis(generator)).isEqualTo(HOUR + 2_999);
    time.pass(1);
    assertThat(nextMillis(generator)).isEqualTo(2 * HOUR + 3_000);
    assertThat(logs.lines).hasSize(2);
  }

  @Test
  void aStepPastTheLayoutsEndIsNeverFollowed() {
    SnowflakeGenerator generator = generator(RollbackPolicy.CONTINUE);
    time.step(100 * 366 * 24 * HOUR);
    generator.nextId();
    time.pass(10_000);
    assertThat(nextMillis(generator)).isEqualTo(10_000);
  }
}
