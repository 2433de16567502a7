package dev.idgen.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.lease.LeaseStore;
import dev.idgen.servers.Cable;
import dev.idgen.servers.Etcd;
import dev.idgen.servers.Server;
import dev.idgen.servers.ZooKeeper;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.store.etcd.EtcdStores;
import dev.idgen.store.zookeeper.ZooKeeperStores;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Neither one silent address nor a slow connection prevents startup. */
@Execution(ExecutionMode.CONCURRENT)
class SlowMembersIT {
  /** ZooKeeper's client picks an address at random, so one startup would prove little. */
  private static final int STARTUPS = 12;

  @Test
  void oneZooKeeperAddressOfThreeAcceptsAndNeverAnswers() throws Exception {
    assertStartsPastASilentAddress(new ZooKeeper(), ZooKeeperStores::leases);
  }

  @Test
  void oneEtcdAddressOfThreeAcceptsAndNeverAnswers() throws Exception {
    assertStartsPastASilentAddress(new Etcd(), EtcdStores::leases);
  }

  @Test
  void zooKeeperNeedsThreeSecondsToConnect() throws Exception {
    assertStartsOverASlowConnection(new ZooKeeper(), ZooKeeperStores::leases);
  }

  @Test
  void etcdNeedsThreeSecondsToConnect() throws Exception {
    assertStartsOverASlowConnection(new Etcd(), EtcdStores::leases);
  }

  private static void assertStartsPastASilentAddress(
      Server server, Function<List<String>, LeaseStore> connect) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(STARTUPS);
    try (server;
        Cable silent = new Cable(server.port);
        Cable healthy = new Cable(server.port)) {
      silent.cut();
      List<String> endpoints =
          List.of(address(silent.port), address(healthy.port), address(server.port));
      Callable<Long> startup = () -> firstId(connect.apply(endpoints));
      List<Long> ids = new ArrayList<>();
      for (Future<Long> id : threads.invokeAll(Collections.nCopies(STARTUPS, startup))) {
        ids.add(id.get());
      }
      assertThat(ids).hasSize(STARTUPS).doesNotHaveDuplicates();
    } finally {
      threads.shutdownNow();
    }
  }

  private static void assertStartsOverASlowConnection(
      Server server, Function<List<String>, LeaseStore> connect) throws Exception {
    try (server;
        Cable slow = new Cable(server.port)) {
      slow.delayConnections(Duration.ofSeconds(3));
      assertThat(firstId(connect.apply(List.of(address(slow.port))))).isPositive();
    }
  }

  private static long firstId(LeaseStore store) {
    try (SnowflakeGenerator generator = SnowflakeGenerator.builder().store(store).build()) {
      generator.start();
      return generator.nextId();
    }
  }

  private static String address(int port) {
    return "127.0.0.1:" + port;
  }
}
