package dev.idgen.range;

import dev.idgen.Restartable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The ranges of one store, by name. It is thread-safe. */
public final class RangeGenerators implements Restartable {

  private final Map<String, RangeGenerator> generators = new ConcurrentHashMap<>();
  private final RangeStore store;
  private final int blockSize;

  private RangeGenerators(RangeStore store, int blockSize) {
    this.store = store;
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
            name, unused -> RangeGenerator.builder(store, name).blockSize(blockSize).build());
    generator.raiseStart(startAt);
    return generator;
  }

  /** Discards the unused IDs of every range. */
  @Override
  public void start() {
    generators.values().forEach(RangeGenerator::start);
  }
}
