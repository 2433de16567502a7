package dev.idgen.snowflake;

import static dev.idgen.snowflake.SnowflakeLayout.DEFAULT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The first call after a process was frozen past its lease. Rounds run while the call waits. */
class FrozenProcessTest extends LeaseFixture {
  private Node node;
  private long wokeAt;
  private Runnable eachHeartbeat = () -> node.lease.round();

  @BeforeEach
  void start() {
    store.forgetful = true;
    node =
        new Node(
            DEFAULT,
            store,
            time.sleepingBy(
                nanos -> {
                  time.sleep(nanos);
                  if (time.elapsedMillis() % 500 == 0) {
                    eachHeartbeat.run();
                  }
                }),
            0,
            settings -> settings.leaseRange(5, 5));
    beat(node, 4);
  }

  private void freeze() {
    time.pass(2 * HOUR);
    wokeAt = time.elapsedMillis();
  }

  private long awakeMillis() {
    return time.elapsedMillis() - wokeAt;
  }

  private void refuseConnectionsFor(long millis) {
    store.beforeEachCall =
        () -> {
          if (awakeMillis() <= millis) {
            throw new IOException("the database system is starting up");
          }
        };
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void itWaitsForADatabaseThatIsWakingUp(boolean failingBeforeTheFreeze) {
    store.down = failingBeforeTheFreeze;
    beat(node, 3);
    store.down = false;
    freeze();
    refuseConnectionsFor(2_000);

    assertThat(node.nextMillis()).isEqualTo(time.currentMillis());
    assertThat(awakeMillis()).isEqualTo(2_500 + 1_500);
  }

  @Test
  void itWaitsForASilentConnectionToBeReplaced() {
    freeze();
    eachHeartbeat =
        () -> {
          if (awakeMillis() > 5_500) {
            node.lease.round();
          } else if (awakeMillis() % 2_000 == 0) {
            node.lease.reportDelay(new TimeoutException("no response"));
          }
        };

    assertThat(node.nextMillis()).isEqualTo(time.currentMillis());
    assertThat(awakeMillis()).isEqualTo(6_000 + 1_500);
  }

  @Test
  void ifTheStoreStaysDownItFailsAfterFifteenSecondsAndLaterCallsFailAtOnce() {
    freeze();
    refuseConnectionsFor(HOUR);

    assertThatThrownBy(node.sequencer::next).hasMessageContaining("starting up");
    assertThat(awakeMillis()).isEqualTo(15_000);
    beat(node, 1);
    assertThatThrownBy(node.sequencer::next).hasMessageContaining("starting up");
    assertThat(awakeMillis()).isEqualTo(15_600);
  }

  @Test
  void itDoesNotWaitForAMachineIdThatTheStoreHasRefused() {
    freeze();
    store.put(5, "leased", time.currentMillis(), time.currentMillis() + HOUR);

    assertThatThrownBy(node.sequencer::next).hasMessageContaining("are taken");
    assertThat(awakeMillis()).isEqualTo(1_500);
  }
}
