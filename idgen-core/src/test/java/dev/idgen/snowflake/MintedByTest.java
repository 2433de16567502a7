package dev.idgen.snowflake;

import static dev.idgen.snowflake.SnowflakeLayout.DEFAULT;
import static dev.idgen.testing.ManualTime.START;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.testing.MemoryStore;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Which holder generated an ID. */
class MintedByTest extends LeaseFixture {
  private Node holder(String name) {
    return started(settings -> settings.leaseRange(5, 5).holder(name));
  }

  private long idOfAReleased(String name) {
    Node node = holder(name);
    long id = node.sequencer.next();
    node.lease.release();
    time.pass(10);
    return id;
  }

  private SnowflakeGenerator.Builder observer() {
    return SnowflakeGenerator.builder().store(store).timeSource(time).leaseRange(9, 9);
  }

  private List<String> namesOf(long... ids) {
    try (SnowflakeGenerator observer = observer().build()) {
      return LongStream.of(ids).mapToObj(observer::mintedBy).map(name -> name.orElse("?")).toList();
    }
  }

  @Test
  void holdersThatStoppedCrashedOrStillRunAreNamed() {
    long stopped = idOfAReleased("orders-1");
    long crashed = holder("orders-2").sequencer.next();
    time.pass(60_000);
    long running = holder("orders-3").sequencer.next();

    assertThat(namesOf(stopped, crashed, running))
        .containsExactly("orders-1", "orders-2", "orders-3");
    assertThat(store.records.get("h5"))
        .isEqualTo("v=1 1767225600010,1767225660010,orders-2 1767225600000,1767225600001,orders-1");
  }

  @Test
  void aTimeThatNoSpanCoversHasNoHolder() {
    long id = idOfAReleased("first");
    idOfAReleased("second");
    long tick = 1L << 22;

    assertThat(namesOf(id - tick, id + tick, id + 11 * tick, id + (1 << 12), -1, 0))
        .containsOnly("?");
  }

  @Test
  void theOldestHoldersAreDroppedToFitOneValueAndIdleOnesTakeNoRoom() {
    long[] ids =
        IntStream.range(0, 10).mapToLong(i -> idOfAReleased(("" + i).repeat(100))).toArray();
    IntStream.range(0, 10).forEach(i -> holder("idle").lease.release());

    assertThat(namesOf(ids))
        .map(name -> name.charAt(0))
        .containsExactly('?', '?', '?', '?', '?', '?', '?', '7', '8', '9');
    assertThat(store.records.get("h5")).hasSizeLessThanOrEqualTo(400);
  }

  @Test
  void aSuccessorThatKeepsNoHistoryLeavesAGapAndIsNamedItself() {
    long first = idOfAReleased("first");
    long second = idOfAReleased("second");
    store.put(5, "released", START + 15, START + 20);
    idOfAReleased("fourth");

    assertThat(namesOf(first, second, first + (17L << 22))).containsExactly("first", "?", "rival");
  }

  @Test
  void overlappingSpansAndALaterFormatNameNobody() {
    long id = idOfAReleased("first");
    store.put(5, "released", START + 5, START + 6);
    store.records.put("h5", "v=1 %d,%d,a 0,%d,b".formatted(START, START + 1, START + 2));
    assertThat(namesOf(id)).containsExactly("?");
    String later = "v=2 %d,%d,a".formatted(START, START + 1);
    store.records.put("h5", later);
    idOfAReleased("second");

    assertThat(namesOf(id)).containsExactly("?");
    assertThat(store.records).containsEntry("h5", later);
  }

  @Test
  void aHistoryThatCannotBeWrittenCostsNoLeaseAndIsRetriedAFewTimes() {
    int[] failuresLeft = {0};
    store =
        new MemoryStore() {
          @Override
          public boolean compareAndSet(String key, String expected, String value) throws Exception {
            if (key.startsWith("h") && failuresLeft[0]-- > 0) {
              throw new IOException("quota exceeded");
            }
            return super.compareAndSet(key, expected, value);
          }
        };
    long first = idOfAReleased("first");
    failuresLeft[0] = 2;
    Node node = holder("second");
    long second = node.sequencer.next();
    beat(node, 5);
    node.lease.release();
    failuresLeft[0] = 100;
    Node third = holder("third");
    beat(third, 10);

    assertThat(failuresLeft[0]).isEqualTo(97);
    assertThat(third.status()).extracting("error", "warning").containsOnlyNulls();
    assertThat(namesOf(first, second)).containsExactly("first", "?");
  }

  @Test
  void theDatacenterAndLongTicksAreTakenIntoAccount() {
    SnowflakeLayout layout = DEFAULT.withBits(41, 5, 5, 12, 0).withTick(Duration.ofMillis(10));
    time.pass(3);
    try (SnowflakeGenerator east = observer().layout(layout).datacenter(1).holder("east").build();
        SnowflakeGenerator west = observer().layout(layout).datacenter(2).holder("west").build()) {
      assertThat(east.mintedBy(west.nextId())).contains("west");
      assertThat(west.mintedBy(east.nextId())).contains("east");
    }
  }

  @Test
  void nobodyIsNamedWithoutAStoreThatResponds() {
    long id = idOfAReleased("first");
    SnowflakeGenerator observer = observer().build();
    store.down = true;
    assertThat(observer.mintedBy(id)).isEmpty();
    store.down = false;
    observer.stop();
    assertThat(observer.mintedBy(id)).isEmpty();
    observer.start();
    assertThat(observer.mintedBy(id)).isEqualTo(Optional.of("first"));
    observer.close();
    try (SnowflakeGenerator alone = SnowflakeGenerator.builder().machineId(5).build()) {
      assertThat(alone.mintedBy(alone.nextId())).isEmpty();
    }
  }

  @Test
  void theLogGivesTheHolderAndTheTimes() {
    idOfAReleased("orders-1");

    assertThat(logs.lines)
        .containsExactly(
            "INFO Holding machine ID 5 in the memory store as orders-1, from 2026-01-01T00:00:00Z"
                + " until 2026-01-01T00:01:00Z",
            "INFO Released machine ID 5 in the memory store as orders-1, from 2026-01-01T00:00:00Z"
                + " until 2026-01-01T00:00:00.001Z");
  }
}
