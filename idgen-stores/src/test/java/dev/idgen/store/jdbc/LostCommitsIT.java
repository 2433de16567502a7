package dev.idgen.store.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.IdUnavailableException;
import dev.idgen.TimeSource;
import dev.idgen.lease.LeaseStore;
import dev.idgen.range.RangeGenerator;
import dev.idgen.range.RangeStore;
import dev.idgen.range.RangeStore.Block;
import dev.idgen.range.internal.RepairableCounters;
import dev.idgen.servers.Postgres;
import dev.idgen.snowflake.SnowflakeGenerator;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** PostgreSQL loses commits that it has acknowledged, in the ordinary ways. */
class LostCommitsIT extends Fixture {
  private final AtomicLong skippedMillis = new AtomicLong();

  /** Real time, in which a test can skip minutes. */
  private final TimeSource time =
      new TimeSource() {
        @Override
        public long currentMillis() {
          return System.currentTimeMillis() + skippedMillis.get();
        }

        @Override
        public long monotonicNanos() {
          return System.nanoTime() + skippedMillis.get() * 1_000_000;
        }
      };

  private SnowflakeGenerator start(Postgres postgres, int lowest, int highest) {
    SnowflakeGenerator generator =
        closing(
            SnowflakeGenerator.builder()
                .store(JdbcStores.leases(pool(postgres.url(), 1)))
                .leaseRange(lowest, highest)
                .timeSource(time)
                .build());
    generator.start();
    return generator;
  }

  @Test
  void aRestoreDoesNotGiveARunningNodesMachineIdToANewNode() {
    Postgres postgres = closing(Postgres.started());
    SnowflakeGenerator running = start(postgres, 0, 1);
    int machineId = running.status().machineId();
    String record = "SELECT lease_value FROM idgen_lease WHERE lease_key = '" + machineId + "'";
    String backedUp = postgres.sql(record);
    postgres.backUp();
    skippedMillis.set(Duration.ofMinutes(6).toMillis());
    soon().until(() -> !postgres.sql(record).equals(backedUp));

    postgres.restore();

    // Whichever of the two reaches the restored record first keeps the machine ID.
    try {
      SnowflakeGenerator newcomer = start(postgres, machineId, machineId);
      assertThat(newcomer.status().machineId()).isNotEqualTo(running.status().machineId());
    } catch (IdUnavailableException e) {
      assertThat(e).hasMessageContaining("are taken");
    }
    assertThat(running.nextId()).isPositive();
  }

  @Test
  void aCrashWithAsynchronousCommitRepeatsNoId() {
    Postgres postgres =
        closing(
            Postgres.started(
                "synchronous_commit=off", "wal_writer_delay=10s", "full_page_writes=off"));
    RangeGenerator range = range(JdbcStores.ranges(pool(postgres.url(), 1)), "orders", 1_000);
    List<Long> ids = new ArrayList<>(draw(range, 1));
    postgres.sql("CHECKPOINT");
    ids.addAll(draw(range, 1_049));

    postgres.kill();
    postgres.start();

    ids.addAll(draw(range, 5_100));
    assertThat(ids.stream().distinct().count()).isEqualTo(6_150);
  }

  /** No holder is left to repair anything. */
  @Test
  void idgensOwnCommitsSurviveACrashWithAsynchronousCommit() throws Exception {
    Postgres postgres =
        closing(
            Postgres.started(
                "synchronous_commit=off", "wal_writer_delay=10s", "full_page_writes=off"));
    RangeStore ranges = JdbcStores.durableRanges(pool(postgres.url(), 1));
    LeaseStore leases = JdbcStores.leases(pool(postgres.url(), 1));
    ranges.reserve("orders", 1, 5);
    leases.compareAndSet("1", null, "a");
    postgres.sql("CHECKPOINT");

    leases.compareAndSet("1", "a", "b");
    postgres.kill();
    postgres.start();
    assertThat(postgres.sql("SELECT lease_value FROM idgen_lease")).isEqualTo("b");

    Block block = soon().ignoreExceptions().until(() -> ranges.reserve("orders", 1, 5), b -> true);
    postgres.kill();
    postgres.start();
    assertThat(postgres.sql("SELECT next_value FROM idgen_range"))
        .isEqualTo("" + (block.first() + 5));
  }

  @Test
  void aBlockThatAFailoverLostIsWrittenBackWithoutAnotherFetch() {
    Postgres primary = closing(Postgres.started());
    Postgres replica = closing(primary.startReplica());
    String url =
        primary.url().replace("/postgres?", ",127.0.0.1:" + replica.port + "/postgres?")
            + "&targetServerType=primary";
    draw(range(JdbcStores.ranges(pool(url, 1)), "orders", 100), 1);
    replica.awaitCatchUp(primary);
    replica.stopStreaming();
    RangeGenerator running = range(JdbcStores.ranges(pool(url, 1)), "orders", 1_000);
    List<Long> ids = new ArrayList<>(draw(running, 3));
    String counter = "SELECT next_value FROM idgen_range WHERE range_name = 'orders'";
    assertThat(replica.sql(counter)).isEqualTo("101");

    primary.kill();
    replica.promote();

    soon().untilAsserted(() -> assertThat(replica.sql(counter)).isEqualTo("1101"));
    ids.addAll(draw(range(JdbcStores.ranges(pool(url, 1)), "orders", 1_000), 300));
    ids.addAll(draw(running, 297));
    assertThat(ids).hasSize(600).doesNotHaveDuplicates();
  }

  /** The holder of the lost block checks once a second, and has just done so in vain. */
  @Test
  void noFetchAfterAFailoverOvertakesTheRepair() throws Exception {
    Postgres primary = closing(Postgres.started());
    Postgres replica = closing(primary.startReplica());
    String url =
        primary.url().replace("/postgres?", ",127.0.0.1:" + replica.port + "/postgres?")
            + "&targetServerType=primary";
    draw(range(JdbcStores.ranges(pool(url, 1)), "orders", 100), 1);
    replica.awaitCatchUp(primary);
    replica.stopStreaming();
    RangeStore holder = JdbcStores.ranges(pool(url, 1));
    Block lost = holder.reserve("orders", 1, 1_000);
    primary.kill();
    assertThatThrownBy(((RepairableCounters) holder)::repair).isInstanceOf(SQLException.class);
    replica.promote();
    RangeStore newcomer = JdbcStores.ranges(pool(url, 1));
    FutureTask<Block> fetch = new FutureTask<>(() -> newcomer.reserve("orders", 1, 5));

    new Thread(fetch).start();
    Thread.sleep(1_000);
    ((RepairableCounters) holder).repair();

    assertThat(fetch.get().first()).isEqualTo(lost.first() + 1_000);
  }

  @Test
  void aRestoreFromBeforeTheTableExistedIsRepairedToo() {
    Postgres postgres = closing(Postgres.started());
    postgres.backUp();
    RangeGenerator running = range(JdbcStores.ranges(pool(postgres.url(), 1)), "orders", 1_000);
    running.nextId();

    postgres.restore();

    soon()
        .ignoreExceptions()
        .until(() -> postgres.sql("SELECT next_value FROM idgen_range"), "1001"::equals);
    assertThat(running.nextId()).isEqualTo(2);
  }
}
