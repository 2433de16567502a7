package dev.idgen.internal.range;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.IdUnavailableException;
import dev.idgen.autoconfigure.Contexts;
import dev.idgen.range.RangeGenerator;
import dev.idgen.range.RangeGenerators;
import dev.idgen.range.RangeStore;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class RangeStartupTest {
  @TempDir Path directory;
  private final List<Long> fetchedFrom = new CopyOnWriteArrayList<>();
  private final AtomicBoolean readOnly = new AtomicBoolean();

  /** Names one range twice, as two entities do. */
  static class Orders {
    final RangeGenerator ids;

    Orders(RangeGenerators ranges) {
      ids = ranges.named("orders");
      ranges.named("orders", 500);
    }
  }

  private ApplicationContextRunner application() {
    RangeStore store =
        (name, startAt, count) -> {
          if (readOnly.get()) {
            throw new IdUnavailableException("The database is read-only.", "Use the primary.");
          }
          fetchedFrom.add(startAt);
          return new RangeStore.Block(startAt + 1_000L * (fetchedFrom.size() - 1), count, 1);
        };
    return Contexts.with(directory).withBean(RangeStore.class, () -> store).withBean(Orders.class);
  }

  @Test
  void theFirstBlockIsFetchedAtEachStartOnceEveryStartAtIsKnown() {
    application()
        .run(
            context -> {
              assertThat(fetchedFrom).containsExactly(500L);
              assertThat(context.getBean(Orders.class).ids.nextId()).isEqualTo(500);

              context.stop();
              assertThat(fetchedFrom).hasSize(1);
              context.start();

              assertThat(fetchedFrom).hasSize(2);
              assertThat(context.getBean(Orders.class).ids.nextId()).isEqualTo(1_500);
            });
  }

  @Test
  void anApplicationThatCannotFetchStillStarts() {
    readOnly.set(true);
    application()
        .run(
            context -> {
              assertThatThrownBy(context.getBean(Orders.class).ids::nextId)
                  .hasMessageEndingWith("Use the primary.");
            });
  }
}
