package dev.idgen.range;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.IdUnavailableException;
import dev.idgen.range.RangeStore.Block;
import dev.idgen.testing.ManualTime;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A process never repeats an ID and keeps its threads, whatever its store does. */
class UntrustedStoreTest {
  private static RangeGenerator rangeOn(RangeStore store) {
    return RangeGenerator.builder(store, "orders").timeSource(new ManualTime()).build();
  }

  private static List<Long> draw(RangeGenerator range, int count) {
    return Stream.generate(range::nextId).limit(count).toList();
  }

  @Test
  void aStoreThatHasForgottenIsAskedForABlockAboveTheLast() {
    RangeGenerator range = rangeOn((name, startAt, count) -> new Block(startAt, 3, 1));

    assertThat(draw(range, 7)).containsExactly(1L, 2L, 3L, 4L, 5L, 6L, 7L);
    range.start();
    assertThat(range.nextId()).isGreaterThan(9);
  }

  @Test
  void aStoreThatOnlyRepeatsItselfIsReported() {
    RangeGenerator range = rangeOn((name, startAt, count) -> new Block(10, 3, 1));

    assertThat(draw(range, 3)).containsExactly(10L, 11L, 12L);
    assertThatThrownBy(range::nextId)
        .isInstanceOf(IdUnavailableException.class)
        .hasMessageContainingAll("starts at 10", "startAt of 13");
  }

  @Test
  void aBlockBelowTheLastIsRejectedSinceAnotherProcessMayHoldIt() {
    AtomicLong next = new AtomicLong(100);
    RangeGenerator range =
        rangeOn((name, startAt, count) -> new Block(Math.max(next.getAndSet(1), startAt), 2, 1));

    assertThat(draw(range, 4)).containsExactly(100L, 101L, 102L, 103L);
  }

  @Test
  void blocksThatInterleaveAsThoseOfTicketServersAreAllUsed() {
    long[] next = {1, 2};
    AtomicInteger turn = new AtomicInteger();
    RangeGenerator range =
        rangeOn(
            (name, startAt, count) -> {
              int server = turn.getAndIncrement() % 2;
              next[server] += 6;
              return new Block(next[server] - 6, 3, 2);
            });

    assertThat(draw(range, 12)).containsExactly(1L, 3L, 5L, 2L, 4L, 6L, 7L, 9L, 11L, 8L, 10L, 12L);
  }

  @Test
  void aCallThatNeverReturnsIsInterruptedAndItsThreadServesAgain() {
    AtomicInteger calls = new AtomicInteger();
    RangeStore hanging =
        (name, startAt, count) -> {
          if (calls.incrementAndGet() <= 4) {
            new CountDownLatch(1).await();
          }
          return new Block(startAt, count, 1);
        };
    Fetcher fetcher = new Fetcher(hanging, Duration.ofMillis(100));
    for (int i = 0; i < 4; i++) {
      var unused = RangeGenerator.sharing(fetcher, "hung" + i).build().requestFirstBlock();
    }

    assertThat(RangeGenerator.sharing(fetcher, "orders").build().nextId()).isOne();
  }

  @Test
  void noSequenceOfBlocksRepeatsAnId() {
    for (int seed = 0; seed < 20; seed++) {
      Random random = new Random(seed);
      AtomicLong drift = new AtomicLong();
      RangeGenerator range =
          rangeOn(
              (name, startAt, count) ->
                  new Block(
                      startAt > 1 ? startAt : drift.addAndGet(8) + random.nextInt(20),
                      1 + random.nextInt(5),
                      1 + random.nextInt(6)));

      assertThat(draw(range, 200)).as("seed " + seed).doesNotHaveDuplicates();
    }
  }
}
