package dev.idgen.range;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.idgen.IdUnavailableException;
import dev.idgen.TimeSource;
import dev.idgen.testing.Logs;
import dev.idgen.testing.ManualTime;
import dev.idgen.testing.Racing;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RangeGeneratorTest {
  private final ManualTime time = new ManualTime();
  private final AtomicLong next = new AtomicLong();
  private final List<Integer> sizes = new CopyOnWriteArrayList<>();
  private volatile Callable<?> beforeReserve = () -> null;

  private final RangeStore store =
      (name, startAt, count) -> {
        beforeReserve.call();
        long first = next.updateAndGet(value -> Math.max(value, startAt) + count) - count;
        sizes.add(count);
        return new RangeStore.Block(first, count, 1);
      };

  private RangeGenerator.Builder builder() {
    return RangeGenerator.builder(store, "orders").blockSize(100);
  }

  private static void draw(RangeGenerator generator, int count) {
    for (int i = 0; i < count; i++) {
      generator.nextId();
    }
  }

  @Test
  void aThousandCallersOnSmallBlocksAllGetDistinctDenseNumbers() throws Exception {
    RangeGenerator generator = builder().startAt(501).build();
    assertThat(Racing.run(1_000, generator::nextId).stream().sorted().toList())
        .isEqualTo(LongStream.rangeClosed(501, 1_500).boxed().toList());
  }

  @Test
  void threadsThatMeetAtTheEndsOfBlocksGetEachNumberOnce() throws Exception {
    RangeStore tiny = (name, startAt, count) -> new RangeStore.Block(next.getAndAdd(6), 3, 2);
    RangeGenerator generator = RangeGenerator.builder(tiny, "orders").build();
    List<List<Long>> drawn =
        Racing.run(4, () -> Stream.generate(generator::nextId).limit(300).toList());
    assertThat(drawn.stream().flatMap(List::stream).sorted().toList())
        .isEqualTo(LongStream.range(0, 1_200).map(i -> 2 * i).boxed().toList());
  }

  @Test
  void theNextBlockIsFetchedAheadSoThatAnOutageIsRiddenOut() {
    RangeGenerator generator = RangeGenerator.builder(store, "orders").timeSource(time).build();
    assertThat(sizes).isEmpty();
    draw(generator, 100);
    assertThat(sizes).containsExactly(1_000);
    draw(generator, 1);
    await().until(() -> sizes.size() == 2);
    beforeReserve =
        () -> {
          throw new IOException("database away");
        };
    time.pass(60_000);
    draw(generator, 2_898);
    assertThat(generator.nextId()).isEqualTo(3_000);
  }

  @Test
  void aFetchAheadThatFailsIsTriedAgainBeforeTheBlockRunsOut() {
    RangeGenerator generator = builder().timeSource(time).build();
    draw(generator, 10);
    beforeReserve =
        () -> {
          throw new IOException("database away");
        };
    draw(generator, 1);
    await().until(() -> generator.fetchFailures() == 1);
    beforeReserve = () -> null;
    time.pass(1_000);

    draw(generator, 10);

    await().until(generator::remaining, ids -> ids == 79 + 200);
  }

  @Test
  void nothingIsFetchedAheadBeforeATenthIsUsed() {
    draw(builder().build(), 10);

    await().during(Duration.ofMillis(100)).until(() -> sizes.equals(List.of(100)));
  }

  @Test
  void rangesByNameAreSharedAndAllDropTheirNumbersAtAStop() {
    RangeGenerators ranges = RangeGenerators.create(store, 100);
    assertThat(List.of(ranges.named("a").nextId(), ranges.named("a", 1).nextId()))
        .containsExactly(1L, 2L);
    ranges.stop();

    assertThat(ranges.named("a").nextId()).isEqualTo(101);
  }

  @Test
  void aHigherStartHoldsForEveryUserOfTheName() {
    RangeGenerators ranges = RangeGenerators.create(store, 100);
    RangeGenerator early = ranges.named("a");
    early.nextId();
    ranges.named("a", 500);

    assertThat(List.of(early.nextId(), ranges.named("a").nextId(), ranges.named("a", 500).nextId()))
        .containsExactly(500L, 501L, 502L);
    assertThatThrownBy(() -> ranges.named("a", 0)).hasMessageContaining("start is 0");
  }

  @Test
  void aBlockThatWouldRepeatOrWrapIsRefused() {
    assertThatThrownBy(() -> new RangeStore.Block(1, 5, 0)).hasMessageContaining("step is 0");
    assertThatThrownBy(() -> new RangeStore.Block(1, 0, 1)).hasMessageContaining("count is 0");
    assertThatThrownBy(() -> new RangeStore.Block(Long.MAX_VALUE - 3, 3, 2))
        .hasMessageContaining("first number");
    assertThat(new RangeStore.Block(Long.MAX_VALUE - 4, 3, 2).count()).isEqualTo(3);
  }

  @Test
  void theSizeFollowsDemand() {
    RangeGenerator generator = builder().timeSource(time).build();
    draw(generator, 100);
    int[][] pausesAndSizes = {
      {9_999, 200}, {10_000, 400}, {60_000, 400}, {60_001, 400}, {60_001, 200}, {60_001, 100}
    };
    int fetched = 2;
    for (int[] block : pausesAndSizes) {
      await().until(sizes::size, Integer.valueOf(fetched++)::equals);
      time.pass(block[0]);
      draw(generator, block[1]);
    }
    await()
        .untilAsserted(
            () -> assertThat(sizes).containsExactly(100, 200, 400, 400, 400, 200, 100, 100));
    draw(builder().blockSize(1).timeSource(time).build(), 5_000);
    assertThat(Collections.max(sizes)).isEqualTo(1_024);
  }

  @Test
  void withNoBlockACallIsRefusedAfterFiveSecondsAndLaterOnesRecover() {
    AtomicInteger tries = new AtomicInteger();
    beforeReserve =
        () -> {
          tries.incrementAndGet();
          throw new IOException("database away");
        };
    RangeGenerator generator = builder().timeSource(time).build();
    try (Logs logs = new Logs()) {
      assertThatThrownBy(generator::nextId)
          .isInstanceOf(IdUnavailableException.class)
          .hasMessageContainingAll("'orders'", "5 s", "database away");
      assertThat(time.elapsedMillis()).isEqualTo(5_000);
      assertThat(tries).hasValue(25);
      beforeReserve = () -> null;
      assertThat(generator.nextId()).isEqualTo(1);
      assertThat(logs.lines)
          .satisfiesExactly(
              line -> assertThat(line).contains("cannot fetch a block"),
              line -> assertThat(line).contains("is receiving blocks again"));
    }
  }

  @Test
  void aFetchThatHangsIsGivenUpAndReplaced() {
    RangeGenerator generator = builder().timeSource(time).build();
    draw(generator, 10);
    CountDownLatch hung = new CountDownLatch(1);
    beforeReserve =
        () -> {
          hung.countDown();
          return new CountDownLatch(1).await(1, TimeUnit.MINUTES);
        };
    draw(generator, 90);
    await().until(() -> hung.getCount() == 0);
    Thread.currentThread().interrupt();
    assertThatThrownBy(generator::nextId)
        .isInstanceOf(IdUnavailableException.class)
        .hasCauseInstanceOf(InterruptedException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThatThrownBy(generator::nextId).hasMessageContaining("no block within 5 s.");
    beforeReserve = () -> null;
    time.pass(5_000);
    assertThat(generator.nextId()).isEqualTo(101);
  }

  @Test
  void aCallerWhoWakesToABlockThatIsJustUsedUpTakesNothingPastItsEnd() {
    AtomicInteger fetches = new AtomicInteger();
    RangeStore gappy =
        (name, startAt, count) -> {
          if (fetches.incrementAndGet() == 1) {
            throw new IOException("away");
          }
          return new RangeStore.Block(fetches.get() * 100L, 1, 1);
        };
    AtomicReference<RangeGenerator> generator = new AtomicReference<>();
    TimeSource overtaking =
        time.sleepingBy(
            nanos -> {
              time.sleep(nanos);
              assertThat(generator.get().nextId()).isEqualTo(200);
            });
    generator.set(RangeGenerator.builder(gappy, "orders").timeSource(overtaking).build());

    assertThat(generator.get().nextId()).isEqualTo(300);
  }

  @Test
  void aStoresOwnRefusalIsPassedOnAtOnce() {
    beforeReserve =
        () -> {
          throw new IdUnavailableException("No table.", "Make it.");
        };
    assertThatThrownBy(builder().timeSource(time).build()::nextId)
        .hasMessageEndingWith("No table. Make it.");
    assertThat(time.elapsedMillis()).isZero();
  }

  @Test
  void aStopDropsTheNumbersInHand() {
    RangeGenerator generator = builder().timeSource(time).build();
    draw(generator, 50);
    await().until(() -> sizes.size() == 2);
    generator.stop();
    assertThat(generator.nextId()).isEqualTo(301);
  }

  @Test
  void badSettingsAreRefused() {
    assertThatThrownBy(RangeGenerator.builder(store, "a;drop")::build)
        .hasMessageContaining("'a;drop'");
    assertThatThrownBy(builder().blockSize(0)::build).hasMessageContaining("is 0");
    assertThatThrownBy(builder().startAt(0)::build).hasMessageContaining("is 0");
  }
}
