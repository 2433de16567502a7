package dev.idgen.benchmarks;

import dev.idgen.range.RangeStore;
import java.util.concurrent.atomic.AtomicLong;
import me.ahoo.cosid.segment.IdSegmentDistributor;

/** A store of blocks in memory for both libraries, so that only the generator is measured. */
final class Counter implements RangeStore, IdSegmentDistributor {
  private final AtomicLong taken = new AtomicLong();

  @Override
  public Block reserve(String name, long startAt, int count) {
    return new Block(taken.getAndAdd(count) + 1, count, 1);
  }

  @Override
  public long nextMaxId(long step) {
    return taken.addAndGet(step);
  }

  @Override
  public long getStep() {
    return 1_000;
  }

  @Override
  public String getNamespace() {
    return "bench";
  }

  @Override
  public String getName() {
    return "bench";
  }
}
