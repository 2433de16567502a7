package dev.idgen.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.servers.Redis;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Redis loses a live lease, and a newcomer claims the very same number. The holder is paused just
 * until then, since it would otherwise write its record back first and there would be no fight.
 */
class ForgetfulRedisIT extends Fight {
  private static final String HASH = "idgen:lease:default";

  private final Redis redis = closing(Redis.started());
  private List<String> store = Store.of(redis).settings();
  private Worker newcomer;
  private Worker holder;

  @Test
  void flushed() {
    prepare();
    fight(redis, () -> redis.cli("flushall"));
  }

  @Test
  void restartedEmpty() {
    prepare();
    fight(redis, this::restart);
  }

  @Test
  void restartedFromAnOldSnapshot() {
    prepare(() -> redis.cli("save"));
    fight(
        redis,
        () -> {
          restart();
          assertThat(redis.cli("hget", HASH, "0")).contains("released");
        });
  }

  @Test
  void failedOverToAReplicaThatMissedTheClaim() {
    Redis replica =
        closing(Redis.started("replicaof 127.0.0.1 " + redis.port, "replica-read-only no"));
    Worker.soon().until(() -> replica.cli("info", "replication").contains("master_link_status:up"));
    Redis sentinel = closing(Redis.sentinelOf(redis));
    store =
        List.of(
            "idgen.lease.store=redis",
            "spring.data.redis.sentinel.master=main",
            "spring.data.redis.sentinel.nodes=" + sentinel.address());
    prepare();
    fight(
        replica,
        () -> {
          redis.kill();
          replica.cli("hdel", HASH, "0");
          Worker.soon()
              .until(
                  () ->
                      sentinel
                          .cli("sentinel", "get-master-addr-by-name", "main")
                          .endsWith("" + replica.port));
        });
  }

  private void restart() {
    redis.kill();
    redis.start();
  }

  private void prepare() {
    prepare(() -> {});
  }

  private void prepare(Runnable beforeTheHoldersClaim) {
    newcomer = worker(store, "idgen.lease.range=0-0", "POD_NAME=newcomer").started();
    newcomer.tell("stop");
    Worker.soon().until(() -> newcomer.log().contains("\nStopped"));
    beforeTheHoldersClaim.run();
    holder = worker(store, "idgen.lease.range=0-1", "POD_INDEX=0").started();
    assertThat(holder.machineId()).isZero();
  }

  private void fight(Redis master, Runnable forget) {
    holder.pause();
    forget.run();
    newcomer.tell("");
    Worker.soon().until(() -> master.cli("hget", HASH, "0").matches(".*leased.*newcomer"));
    holder.resume();
    Worker.soon().until(() -> holder.machineId() == 1);
    newcomer.awaitMoreIds(5_000);

    // With nobody in their way, both put back what is lost.
    master.cli("flushall");
    Worker.soon()
        .until(
            () ->
                master
                    .cli("hkeys", HASH)
                    .lines()
                    .toList()
                    .containsAll(List.of("0", "1", "layout")));
    holder.awaitMoreIds(5_000);
    assertThat(List.of(newcomer.machineId(), holder.machineId())).containsExactly(0L, 1L);
    assertThat(newcomer.failures()).isEmpty();
    assertThat(holder.failures()).isEmpty();
  }
}
