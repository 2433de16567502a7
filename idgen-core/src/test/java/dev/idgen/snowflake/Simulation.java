package dev.idgen.snowflake;

import dev.idgen.IdUnavailableException;
import dev.idgen.TimeSource;
import dev.idgen.lease.LeaseStore;
import dev.idgen.lease.internal.BackfillLease;
import dev.idgen.lease.internal.LeaseHistory;
import dev.idgen.snowflake.SnowflakeLayout.Role;
import dev.idgen.testing.ManualTime;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * One seeded schedule of processes that fight over a few node IDs, with the production lease and
 * generator. There are no threads: before and after each store operation, other events may happen.
 *
 * <p>One schedule in four has a store that loses everything, or goes back to an older state. There
 * the schedule keeps to what the manual asks for: clocks agree to within a second, and every holder
 * is heard for two seconds after a loss.
 */
public final class Simulation {
  private static final long START = ManualTime.START;

  /** Counts of what happened, so that a test can see that the schedules are not idle. */
  final Map<String, Integer> seen = new TreeMap<>();

  private final SplittableRandom random;
  private final SnowflakeLayout layout;
  private final int nodeIds;
  private final long durationMillis;
  private final boolean forgets;
  private final boolean probation;
  private final int lossPercent;

  /** Long-lived processes whose writes alone go astray, which is how claims come to land late. */
  private final boolean lateWrites;

  /** Only where the store keeps its writes, since a backfill cannot see a past that it has lost. */
  private final boolean backfills;

  private final Holder[] processes;
  private final Map<Integer, Past> pasts = new HashMap<>();
  private final Set<Long> ids = new HashSet<>();
  private final Map<Long, Holder> tickOwners = new HashMap<>();
  private final List<Supplier<?>> lateRequests = new ArrayList<>();
  private Map<String, String> records = new TreeMap<>();
  private Map<String, String> snapshot = Map.of();
  private int holders;
  private long nowMillis;
  private boolean faults = true;
  private int depth;

  Simulation(long seed) {
    random = new SplittableRandom(seed);
    layout =
        SnowflakeLayout.of(Instant.parse("2024-01-01T00:00:00Z"), 41, 2, random.nextInt(3))
            .withTick(Duration.ofMillis(random.nextBoolean() ? 1 : 10));
    nodeIds = 1 + random.nextInt(3);
    durationMillis = 1_000L << random.nextInt(3);
    forgets = random.nextInt(4) == 0;
    probation = forgets || random.nextInt(5) == 0;
    lateWrites = !probation && random.nextInt(3) == 0;
    lossPercent = lateWrites ? 70 : 10 * random.nextInt(6);
    backfills = !forgets && seed % 5 == 0;
    processes = new Holder[2 + random.nextInt(3)];
    Arrays.setAll(processes, i -> new Holder());
  }

  /** Returns what went wrong in the first schedule of {@code from..to} that fails, or null. */
  public static String firstFailure(long from, long to, boolean withProvenance) {
    for (long seed = from; seed <= to; seed++) {
      try {
        Simulation simulation = new Simulation(seed);
        simulation.run();
        if (withProvenance) {
          simulation.checkProvenance();
        }
      } catch (AssertionError e) {
        return e.getMessage() + "; replay with -Dseed=" + seed;
      }
    }
    return null;
  }

  void run() {
    for (int i = 0; i < 250; i++) {
      event();
    }
    recover();
    checkPasts();
  }

  /**
   * The store may not know who generated an ID, but unless it loses writes it never names the wrong
   * holder.
   */
  void checkProvenance() {
    if (forgets) {
      return;
    }
    Holder reader = processes[0];
    tickOwners.forEach(
        (tickAndNodeId, owner) -> {
          if (random.nextInt(8) == 0) {
            long millis = startMillis(tickAndNodeId >> 2);
            Optional<String> named = reader.holderAt((int) (tickAndNodeId & 3), millis);
            check(
                named.orElse(owner.name).equals(owner.name),
                "wrong holder " + named + " at " + millis);
            count(named.isPresent() ? "holders named" : "holders unknown");
          }
        });
  }

  /** No process may have used a tick that a backfill was granted, before the grant or after it. */
  private void checkPasts() {
    for (long tickAndNodeId : tickOwners.keySet()) {
      Past past = pasts.get((int) (tickAndNodeId & 3));
      if (past != null) {
        long endMillis = startMillis((tickAndNodeId >> 2) + 1);
        check(endMillis > past.untilMillis, "duplicate use of a backfill's tick at " + endMillis);
        count("ticks after a backfill");
      }
    }
  }

  private long startMillis(long tick) {
    return layout.epoch().toEpochMilli() + tick * layout.tick().toMillis();
  }

  private void event() {
    int slot = random.nextInt(processes.length);
    Holder process = processes[slot];
    int dice = random.nextInt(100);
    if (backfills && dice < 15) {
      process.backfill();
    } else if (dice < 30) {
      process.generate();
    } else if (dice < 62) {
      process.round();
    } else if (dice < 76) {
      nowMillis += random.nextInt(random.nextBoolean() ? 20 : 1_500);
    } else if (dice < 81) {
      deliverLateRequest();
    } else if (dice < 86) {
      process.jumpClock();
    } else if (dice < 90) {
      process.cutOff = !process.cutOff && lossPercent > 0 && !lateWrites;
    } else if (dice < 92) {
      process.pausedUntil = nowMillis + random.nextLong(3 * durationMillis);
      count("pauses");
    } else if (dice < 97 && !process.busy && !lateWrites) {
      process.end(dice < 95);
      processes[slot] = new Holder();
    } else if (forgets && depth == 0) {
      forget();
    }
  }

  private void meanwhile() {
    if (faults && depth < 2) {
      depth++;
      while (random.nextInt(3) == 0) {
        event();
      }
      depth--;
    }
  }

  private void deliverLateRequest() {
    if (!lateRequests.isEmpty()) {
      int index = random.nextInt(lateRequests.size());
      var unused =
          (random.nextInt(4) == 0 ? lateRequests.get(index) : lateRequests.remove(index)).get();
      count("late requests");
    }
  }

  private void forget() {
    if (random.nextInt(3) == 0) {
      snapshot = new TreeMap<>(records);
      return;
    }
    records = new TreeMap<>(random.nextBoolean() ? snapshot : Map.of());
    count(records.isEmpty() ? "losses" : "restores");
    lateRequests.clear();
    calm(2_500, true);
    faults = true;
  }

  /** Runs every process on its heartbeat, in a random phase, with no fault. */
  private void calm(long millis, boolean generating) {
    faults = false;
    int[] phases = random.ints(processes.length, 0, 5).toArray();
    for (int tenth = 0; tenth * 100L < millis; tenth++) {
      for (int i = 0; i < processes.length; i++) {
        if (processes[i] != null) {
          processes[i].pausedUntil = 0;
          if (tenth % 5 == phases[i]) {
            processes[i].round();
          }
          if (generating && processes[i].node.lease.isOpen()) {
            processes[i].generate();
          }
        }
      }
      nowMillis += 100;
    }
  }

  /** With no more faults, and no more processes than node IDs, all must generate IDs again. */
  private void recover() {
    faults = false;
    Arrays.fill(processes, Math.min(nodeIds, processes.length), processes.length, null);
    long latest =
        records.values().stream()
            .filter(text -> text.contains("until="))
            .mapToLong(Simulation::untilOf)
            .max()
            .orElse(0);
    List<Holder> left = Arrays.stream(processes).filter(Objects::nonNull).toList();
    for (Holder process : left) {
      latest = Math.max(latest, process.node.sequencer.timeMillis());
      process.skewMillis = 0;
    }
    nowMillis = Math.max(nowMillis, latest - START);
    calm(3 * durationMillis + 8_000, false);
    for (Holder process : left) {
      check(process.generate(), "no recovery: " + process.node.status().error());
    }
  }

  private static long untilOf(String record) {
    return Long.parseLong(record, record.indexOf("until=") + 6, record.indexOf(" holder"), 10);
  }

  private void count(String what) {
    seen.merge(what, 1, Integer::sum);
  }

  private static void check(boolean holds, String otherwise) {
    if (!holds) {
      throw new AssertionError(otherwise);
    }
  }

  private record Past(BackfillLease owner, long untilMillis) {}

  private final class Holder implements TimeSource, LeaseStore {
    long skewMillis = random.nextInt(-400, 400) * (forgets || random.nextBoolean() ? 1L : 20L);

    int sleeps;

    long pausedUntil;
    long lastId = -1;
    boolean cutOff;
    boolean busy;
    boolean listed;
    BackfillLease backfill;
    boolean backfillBusy;
    final String name = "holder" + holders++;
    final Node node =
        new Node(
            layout,
            this,
            this,
            random.nextLong(),
            settings ->
                settings
                    .holder(name)
                    .leaseRange(0, nodeIds - 1)
                    .leaseDuration(Duration.ofMillis(durationMillis)));

    boolean generate() {
      if (nowMillis < pausedUntil) {
        return false;
      }
      try {
        long[] batch = new long[random.nextInt(4)];
        node.sequencer.fill(batch);
        Arrays.stream(batch).forEach(this::record);
        record(node.sequencer.next());
        return true;
      } catch (IdUnavailableException | GaveUp e) {
        count("failed calls");
        return false;
      } finally {
        sleeps = 0;
      }
    }

    private void record(long id) {
      check(ids.add(id), "duplicate ID " + id);
      check(id > lastId, "ID " + id + " is out of order after " + lastId);
      // Luck hides most collisions, so two users of one tick on one node ID count as a duplicate.
      Holder owner =
          tickOwners.put(
              layout.valueOf(Role.TIME, id) << 2 | layout.valueOf(Role.MACHINE, id), this);
      check(owner == null || owner == this, "duplicate use of the tick of ID " + id);
      // The next claim starts at the stored until, so a tick beyond that need not wait for its
      // twin.
      check(
          forgets
              || startMillis(layout.valueOf(Role.TIME, id) + 1)
                  <= untilOf(records.get(Long.toString(layout.valueOf(Role.MACHINE, id)))),
          "duplicate open to the next claim: the record does not cover ID " + id);
      if (lastId >= 0 && layout.valueOf(Role.MACHINE, id) != layout.valueOf(Role.MACHINE, lastId)) {
        count("moves");
      }
      lastId = id;
      count("IDs");
    }

    void round() {
      if (!busy && nowMillis >= pausedUntil) {
        busy = true;
        listed = false;
        boolean wasClaimed = node.lease.isClaimed();
        IdUnavailableException problem = node.lease.round();
        busy = false;
        if (!wasClaimed && node.lease.isClaimed()) {
          count(listed ? "claims from a list" : "claims from a probe");
        }
        if (problem != null && problem.getCause() == null) {
          count("full pools");
        }
      }
    }

    /** Opens a backfill beside the generator, asks it for a grant, or closes it. */
    void backfill() {
      if (backfillBusy || nowMillis < pausedUntil) {
        return;
      }
      backfillBusy = true;
      if (backfill == null) {
        backfill =
            new BackfillLease(this, node.terms.forBackfill(0, nodeIds - 1), this, random.split());
      }
      BackfillLease.Grant grant = backfill.tryToAcquire();
      if (grant != null) {
        Past before = pasts.put(grant.nodeId(), new Past(backfill, grant.untilMillis()));
        check(before == null || before.owner == backfill, "duplicate backfill of " + grant);
        count("grants");
      }
      if (random.nextInt(4) == 0) {
        backfill.release();
        backfill = null;
      }
      backfillBusy = false;
    }

    Optional<String> holderAt(int nodeId, long millis) {
      try {
        return LeaseHistory.holderAt(this, nodeId, millis);
      } catch (Exception e) {
        throw new AssertionError(e);
      }
    }

    void end(boolean gracefully) {
      busy = true;
      if (gracefully) {
        node.lease.release();
      }
      count(gracefully ? "releases" : "crashes");
    }

    void jumpClock() {
      if (forgets) {
        skewMillis = random.nextInt(-400, 400);
        return;
      }
      // Landing on another process's latest time is the worst that a clock can do.
      Holder other = processes[random.nextInt(processes.length)];
      skewMillis =
          other.lastId >= 0 && random.nextBoolean()
              ? layout.timestampOf(other.lastId).toEpochMilli()
                  - START
                  - nowMillis
                  - random.nextInt(3)
              : skewMillis + random.nextInt(-6_000, 6_000);
      count("clock jumps");
    }

    @Override
    public long currentMillis() {
      return START + nowMillis + skewMillis;
    }

    @Override
    public long monotonicNanos() {
      return nowMillis * 1_000_000;
    }

    @Override
    public void sleep(long nanos) {
      if (++sleeps > 5) {
        throw new GaveUp();
      }
      nowMillis += nanos / 1_000_000;
    }

    @Override
    public String name() {
      return "simulated";
    }

    @Override
    public boolean canForget() {
      return probation;
    }

    @Override
    public Map<String, String> list() throws IOException {
      listed = true;
      return request(false, () -> new TreeMap<>(records));
    }

    @Override
    public String read(String key) throws IOException {
      return request(false, () -> records.get(key));
    }

    @Override
    public boolean compareAndSet(String key, String expected, String value) throws IOException {
      return request(
          true,
          () -> {
            boolean unchanged = Objects.equals(records.get(key), expected);
            if (unchanged) {
              records.put(key, value);
            }
            return unchanged;
          });
    }

    private <T> T request(boolean write, Supplier<T> operation) throws IOException {
      meanwhile();
      if (faults && random.nextInt(6) == 0) {
        deliverLateRequest();
      }
      boolean astray = faults && (write || !lateWrites) && random.nextInt(100) < lossPercent;
      // 0: the request is lost. 1: it is late. 2: the reply is lost. 3: the request is sent twice.
      int fate = faults && cutOff ? 0 : astray ? random.nextInt(lateWrites ? 2 : 4) : -1;
      if (fate == 1) {
        lateRequests.add(operation);
      }
      if (fate == 0 || fate == 1) {
        throw new Lost();
      }
      T reply = operation.get();
      meanwhile();
      if (fate == 2) {
        throw new Lost();
      }
      return fate == 3 ? operation.get() : reply;
    }
  }

  /** Ends a call's wait for a window, which no round could open while it waits. */
  private static final class GaveUp extends RuntimeException {
    private static final long serialVersionUID = 1;

    GaveUp() {
      super(null, null, false, false);
    }
  }

  private static final class Lost extends IOException {
    private static final long serialVersionUID = 1;

    @Override
    public synchronized Throwable fillInStackTrace() {
      return this;
    }
  }
}
