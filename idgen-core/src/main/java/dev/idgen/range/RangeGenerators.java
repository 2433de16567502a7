package dev.idgen.range;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.idgen.Restartable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The ranges of one store, by name. They share four fetch threads. It is thread-safe. */
public final class RangeGenerators implements Restartable {

  private final Map<String, RangeGenerator> generators = new ConcurrentHashMap<>();
  private final List<BiConsumer<String, RangeGenerator>> listeners = new CopyOnWriteArrayList<>();
  private final Fetcher fetcher;
  private final int blockSize;

  private RangeGenerators(RangeStore store, int blockSize) {
    this.fetcher = new Fetcher(store);
    this.blockSize = blockSize;
  }

  /** Returns ranges whose blocks have at least {@code blockSize} IDs. */
  public static RangeGenerators create(RangeStore store, int blockSize) {
    return new RangeGenerators(store, blockSize);
  }

  /** Returns the one generator of a range, which starts at 1 unless it is given a higher start. */
  public RangeGenerator named(String name) {
    return named(name, 1);
  }

  /** Returns the one generator of a range, which generates no more IDs below {@code startAt}. */
  public RangeGenerator named(String name, long startAt) {
    RangeGenerator generator = generators.get(name);
    if (generator == null) {
      generator = add(name);
    }
    generator.raiseStart(startAt);
    return generator;
  }

  private RangeGenerator add(String name) {
    RangeGenerator created = RangeGenerator.sharing(fetcher, name).blockSize(blockSize).build();
    RangeGenerator earlier = generators.putIfAbsent(name, created);
    if (earlier != null) {
      return earlier;
    }
    listeners.forEach(listener -> listener.accept(name, created));
    return created;
  }

  /**
   * Calls a listener, at least once, for each range that has been named and each that is named
   * later. Use it to register meters.
   */
  public void onEachRange(BiConsumer<String, RangeGenerator> listener) {
    listeners.add(listener);
    generators.forEach(listener);
  }

  /**
   * Fetches the first block of each range that has been named, so that its first caller needs no
   * connection. The Spring Boot starter calls this at startup. It waits for at most five seconds. A
   * failure is logged rather than thrown, and the range's first caller tries again.
   */
  public void prefetch() {
    long deadline = System.nanoTime() + BlockSupply.WAIT_NANOS;
    List<Future<?>> requests =
        generators.values().stream()
            .<Future<?>>flatMap(generator -> Stream.ofNullable(generator.requestFirstBlock()))
            .toList();
    for (Future<?> request : requests) {
      try {
        request.get(deadline - System.nanoTime(), NANOSECONDS);
      } catch (ExecutionException | TimeoutException e) {
        // The fetch logs its own failure, and a slow one continues in the background.
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return;
      }
    }
  }

  /** Discards the unused IDs of every range. */
  @Override
  public void start() {
    generators.values().forEach(RangeGenerator::start);
  }
}
