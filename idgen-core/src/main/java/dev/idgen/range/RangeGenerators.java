package dev.idgen.range;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.idgen.Restartable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** The ranges of one store, by name. They share four fetch threads. It is thread-safe. */
public final class RangeGenerators implements Restartable {

  private final Map<String, RangeGenerator> generators = new ConcurrentHashMap<>();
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
    RangeGenerator generator =
        generators.computeIfAbsent(
            name, unused -> RangeGenerator.sharing(fetcher, name).blockSize(blockSize).build());
    generator.raiseStart(startAt);
    return generator;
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
