package dev.idgen.faults;

import static dev.idgen.snowflake.SnowflakeLayout.Role.MACHINE;
import static dev.idgen.snowflake.SnowflakeLayout.Role.TIME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.snowflake.SnowflakeLayout;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Workers that share a few machine IDs. Whatever a test does to them, their IDs are checked after
 * it.
 */
@Execution(ExecutionMode.CONCURRENT)
abstract class Fight {
  static final String SHORT_LEASE = "idgen.lease.duration=6s";
  static final long HOUR = 3_600_000;

  /** A worker that stamps no ID for this many ticks may have lost its number and got it back. */
  private static final long GAP_TICKS = 1_000;

  private record Use(long number, long firstTick, long lastTick, int worker) {}

  private final List<Worker> workers = new ArrayList<>();
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();

  <T extends AutoCloseable> T closing(T resource) {
    opened.push(resource);
    return resource;
  }

  Store store(Store.Kind kind) throws Exception {
    Store store = Store.of(kind);
    closing(store.server());
    return store;
  }

  /** Returns a worker that is not yet started. */
  Worker worker(List<String> store, String... settings) {
    Worker worker =
        closing(new Worker(Stream.concat(store.stream(), Stream.of(settings)).toList()));
    workers.add(worker);
    return worker;
  }

  /** Starts a worker again and again while the pool is full, as an orchestrator would. */
  static Worker startedAtLast(Worker worker) {
    Worker.soon()
        .ignoreExceptionsMatching(e -> e.getMessage().contains("are taken"))
        .until(worker::started, Worker::isAlive);
    return worker;
  }

  @AfterEach
  void noDuplicateNoDisorderAndNoNumberWithTwoUsersAtOneTime() throws Exception {
    workers.forEach(Worker::kill);
    List<long[]> journals = workers.stream().map(Worker::ids).toList();
    for (AutoCloseable resource : opened) {
      resource.close();
    }
    long[] all = journals.stream().flatMapToLong(Arrays::stream).sorted().toArray();
    assertThat(notAboveTheOneBefore(all)).as("duplicates").isZero();
    check(journals);
  }

  void check(List<long[]> journals) {
    List<Use> uses = new ArrayList<>();
    for (int worker = 0; worker < journals.size(); worker++) {
      assertThat(notAboveTheOneBefore(journals.get(worker))).as("IDs out of order").isZero();
      addUses(journals.get(worker), worker, uses);
    }
    uses.sort(Comparator.comparingLong(Use::number).thenComparingLong(Use::firstTick));
    for (int i = 1; i < uses.size(); i++) {
      Use before = uses.get(i - 1);
      Use use = uses.get(i);
      assertThat(use.number != before.number || use.firstTick > before.lastTick)
          .as("%s overlaps %s", use, before)
          .isTrue();
    }
  }

  private static long notAboveTheOneBefore(long[] ids) {
    return IntStream.range(1, ids.length).filter(i -> ids[i] <= ids[i - 1]).count();
  }

  private static void addUses(long[] ids, int worker, List<Use> uses) {
    for (int first = 0, i = 0; i < ids.length; i++) {
      if (i + 1 == ids.length
          || number(ids[i + 1]) != number(ids[i])
          || tick(ids[i + 1]) - tick(ids[i]) > GAP_TICKS) {
        uses.add(new Use(number(ids[i]), tick(ids[first]), tick(ids[i]), worker));
        first = i + 1;
      }
    }
  }

  static long tick(long id) {
    return SnowflakeLayout.DEFAULT.valueOf(TIME, id);
  }

  private static long number(long id) {
    return SnowflakeLayout.DEFAULT.valueOf(MACHINE, id);
  }
}
