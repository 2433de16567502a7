package dev.idgen.range;

import dev.idgen.Restartable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The ranges of one store, by name. It is thread-safe. */
public final class RangeGenerators implements Restartable {
  private record Key(String name, long startAt) {}

  private final Map<Key, RangeGenerator> generators = new ConcurrentHashMap<>();
  private final RangeStore store;
  private final int blockSize;

  private RangeGenerators(RangeStore store, int blockSize) {
    this.store = store;
    this.blockSize = blockSize;
  }

  /** Returns ranges whose blocks have at least {@code blockSize} numbers. */
  public static RangeGenerators create(RangeStore store, int blockSize) {
    return new RangeGenerators(store, blockSize);
  }

  /** Returns the generator of a range that starts at 1. */
  public RangeGenerator named(String name) {
    return named(name, 1);
  }

  /** Returns the generator of a range, which gives no number below {@code startAt}. */
  public RangeGenerator named(String name, long startAt) {
    return generators.computeIfAbsent(
        new Key(name, startAt),
        key -> RangeGenerator.builder(store, name).startAt(startAt).blockSize(blockSize).build());
  }

  /** Drops the numbers that every range has in hand. */
  @Override
  public void start() {
    generators.values().forEach(RangeGenerator::start);
  }
}
