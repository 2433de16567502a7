package dev.idgen.internal.actuate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.idgen.autoconfigure.Contexts;
import dev.idgen.range.RangeGenerator;
import dev.idgen.range.RangeGenerators;
import dev.idgen.range.RangeStore;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RangeMetersTest {
  @TempDir Path directory;

  @Test
  void aRangeThatIsNamedLateShowsItsIdsInHandAndItsFailures() {
    AtomicLong next = new AtomicLong(1);
    AtomicBoolean down = new AtomicBoolean();
    RangeStore store =
        (name, startAt, count) -> {
          if (down.get()) {
            throw new IOException("unreachable");
          }
          return new RangeStore.Block(next.getAndAdd(count), count, 1);
        };
    Contexts.with(directory)
        .withBean(RangeStore.class, () -> store)
        .run(
            context -> {
              SimpleMeterRegistry meters = new SimpleMeterRegistry();
              context.getBean(RangeMeters.class).bindTo(meters);
              RangeGenerator lines = context.getBean(RangeGenerators.class).named("lines");
              var remaining = meters.get("idgen.range.remaining").tag("range", "lines").gauge();
              var failures =
                  meters.get("idgen.range.failures").tag("range", "lines").functionCounter();

              lines.nextId();
              assertThat(remaining.value()).isEqualTo(999);
              assertThat(failures.count()).isZero();

              down.set(true);
              IntStream.range(0, 199).forEach(unused -> lines.nextId());
              await().until(() -> failures.count() == 1);
              assertThat(remaining.value()).isEqualTo(800);
            });
  }
}
