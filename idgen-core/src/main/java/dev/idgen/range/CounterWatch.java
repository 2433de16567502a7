package dev.idgen.range;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idgen.internal.Threads;
import dev.idgen.range.internal.RepairableCounters;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/**
 * Repairs a store's counters once a second, on one thread, while any of its ranges holds a block.
 * Only the holder knows of a block whose commit was lost, and it must write that back before
 * another process fetches the same IDs.
 */
final class CounterWatch {
  private static final Logger LOG = System.getLogger("dev.idgen.range");

  private final @Nullable RepairableCounters counters;
  private final Set<String> ranges = new HashSet<>();
  private CountDownLatch stopped = new CountDownLatch(0);

  CounterWatch(RangeStore store) {
    this.counters = store instanceof RepairableCounters repairable ? repairable : null;
  }

  synchronized void add(String range) {
    if (counters != null && counters.canForget() && ranges.add(range) && ranges.size() == 1) {
      stopped = new CountDownLatch(1);
      Runnable repairs = new Repairs(counters, stopped, new WeakReference<>(this));
      Threads.daemon("idgen-range-watch", repairs).start();
    }
  }

  synchronized void remove(String range) {
    if (counters != null && ranges.remove(range) && ranges.isEmpty()) {
      stopped.countDown();
      counters.disconnect();
    }
  }

  /** The owner is held weakly, so that a generator that is never stopped leaves no thread. */
  private record Repairs(RepairableCounters counters, CountDownLatch stopped, Reference<?> owner)
      implements Runnable {
    @Override
    public void run() {
      try {
        while (!stopped.await(1, SECONDS) && owner.get() != null) {
          repair();
        }
      } catch (InterruptedException e) {
        LOG.log(Level.WARNING, "Range counters are no longer checked: the thread was interrupted");
      } finally {
        counters.disconnect();
      }
    }

    private void repair() {
      try {
        counters.repair();
      } catch (Exception e) {
        // An outage matters only once a fetch fails, and that is logged as a warning.
        LOG.log(Level.DEBUG, "Could not check the range counters", e);
      }
    }
  }
}
