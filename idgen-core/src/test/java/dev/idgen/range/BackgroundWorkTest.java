package dev.idgen.range;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.idgen.range.internal.RepairableCounters;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** What ranges do with their store when no caller is waiting. */
class BackgroundWorkTest {
  private static final class Store implements RangeStore, RepairableCounters {
    final List<String> fetched = new CopyOnWriteArrayList<>();
    final List<Thread> repairers = new CopyOnWriteArrayList<>();
    final AtomicInteger disconnects = new AtomicInteger();

    @Override
    public Block reserve(String name, long startAt, int count) throws IOException {
      if (name.equals("broken")) {
        throw new IOException("database down");
      }
      fetched.add(name);
      return new Block(startAt, count, 1);
    }

    @Override
    public boolean canForget() {
      return true;
    }

    @Override
    public void repair() throws IOException {
      repairers.add(Thread.currentThread());
      throw new IOException("database down");
    }

    @Override
    public void disconnect() {
      disconnects.incrementAndGet();
    }
  }

  private final Store store = new Store();

  @Test
  void aPrefetchGetsOneBlockForEachRangeThatHasNone() {
    RangeGenerators ranges = RangeGenerators.create(store, 100);
    ranges.named("used").nextId();
    ranges.named("broken");
    ranges.named("fresh");

    ranges.prefetch();
    ranges.prefetch();

    assertThat(store.fetched).containsExactly("used", "fresh");
    assertThat(ranges.named("fresh").nextId()).isOne();
    assertThat(store.fetched).hasSize(2);
    ranges.stop();
  }

  @Test
  void oneThreadRepairsThroughFailuresUntilTheLastRangeStops() {
    RangeGenerators ranges = RangeGenerators.create(store, 100);
    ranges.named("a").nextId();
    ranges.named("b").nextId();
    ranges.named("a").stop();

    await().until(() -> store.repairers.size() >= 2);
    Thread repairer = store.repairers.get(0);
    assertThat(store.repairers).containsOnly(repairer);
    assertThat(store.disconnects).hasValue(0);

    ranges.stop();
    assertThat(store.disconnects).hasPositiveValue();
    await().until(() -> !repairer.isAlive());
  }

  @Test
  void aGeneratorThatIsNeverStoppedLetsGoOfItsStoreOnceItIsCollected() {
    RangeGenerator.builder(store, "a").build().nextId();

    await()
        .until(
            () -> {
              System.gc();
              return store.disconnects.get() > 0;
            });
  }
}
