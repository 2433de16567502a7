package dev.idgen.snowflake;

import static dev.idgen.testing.ManualTime.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.IdUnavailableException;
import dev.idgen.TimeSource;
import dev.idgen.testing.ManualTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The last values of a window. The layout has four in a tick. */
class WindowEdgeTest {
  private static final SnowflakeLayout LAYOUT =
      SnowflakeLayout.of(Instant.ofEpochMilli(START - 1), 41, 1, 2);

  private final ManualTime clocks = new ManualTime();
  private Runnable whileACallWaits = () -> {};
  private final Sequencer sequencer =
      new Sequencer(
          LAYOUT,
          new TimeSource() {
            @Override
            public long currentMillis() {
              return clocks.currentMillis();
            }

            @Override
            public long monotonicNanos() {
              return clocks.monotonicNanos();
            }

            @Override
            public void sleep(long nanos) {
              whileACallWaits.run();
              clocks.sleep(nanos);
            }
          },
          RollbackPolicy.CONTINUE,
          Duration.ZERO,
          0,
          nodeId -> {});

  @BeforeEach
  void useUpAWindowOfOneTickInOneBatch() {
    clocks.freezeWallDuringSleep();
    sequencer.start();
    sequencer.open(0, START + 1, START + 2, 0);
    long[] ids = new long[4];
    assertThat(sequencer.status(true, null).error()).isNull();
    sequencer.fill(ids);
    assertThat(ids).containsExactly(16, 17, 18, 19);
  }

  @Test
  void healthKnowsThatTheNextCallWouldFail() {
    assertThat(sequencer.status(true, null).error()).contains("ended at");
  }

  @Test
  void aCallThatWaitsGetsItsIdFromTheRenewal() {
    whileACallWaits = () -> sequencer.extend(START + 3);

    assertThat(LAYOUT.timestampOf(sequencer.next()).toEpochMilli()).isEqualTo(START + 2);
  }

  @Test
  void aRefusedCallDoesNotCountAsUsed() {
    assertThatThrownBy(sequencer::next).isInstanceOf(IdUnavailableException.class);

    assertThat(sequencer.seal()).isEqualTo(START + 2);
    assertThat(sequencer.seal()).isZero();
    assertThat(sequencer.status(true, null))
        .extracting("idsMade", "machineId")
        .containsExactly(4L, null);
    assertThatThrownBy(sequencer::next).hasMessageContaining("holds no machine ID");
  }

  @Test
  void aNewStartForgetsOldTrouble() {
    sequencer.report(new IdUnavailableException("Away.", "Wait."));
    sequencer.start();

    assertThat(sequencer.status(true, null).warning()).isNull();
  }
}
