package dev.idgen.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs one task on many threads that start together. */
public final class Racing {

  private Racing() {}

  public static <T> List<T> run(int threads, Callable<T> task) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    CyclicBarrier start = new CyclicBarrier(threads);
    Callable<T> together =
        () -> {
          start.await();
          return task.call();
        };
    try {
      List<T> results = new ArrayList<>();
      for (Future<T> result : pool.invokeAll(Collections.nCopies(threads, together))) {
        results.add(result.get());
      }
      return results;
    } finally {
      pool.shutdownNow();
    }
  }

  /** Asserts that each thread's IDs rise, and that no two threads share one. */
  public static <T extends Comparable<T>> void assertUniqueAndRising(
      int threads, int each, Supplier<T> next) throws Exception {
    Set<T> all = new HashSet<>();
    for (List<T> ids : run(threads, () -> Stream.generate(next).limit(each).toList())) {
      assertThat(ids).isSorted();
      all.addAll(ids);
    }
    assertThat(all.size()).isEqualTo(threads * each);
  }
}
