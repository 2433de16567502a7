package dev.idgen.snowflake;

import static dev.idgen.snowflake.SnowflakeLayout.DEFAULT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.testing.Logs;
import dev.idgen.testing.ManualTime;
import dev.idgen.testing.MemoryStore;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AutoClose;

/** Nodes on one store and one clock, whose leases a test runs one round at a time. */
abstract class LeaseFixture {
  static final long HOUR = 3_600_000;
  final ManualTime time = new ManualTime();
  MemoryStore store = new MemoryStore();
  @AutoClose final Logs logs = new Logs();
  private int seed;

  Node node(UnaryOperator<SnowflakeGenerator.Builder> settings) {
    return new Node(DEFAULT, store, time, seed++, settings);
  }

  Node started(UnaryOperator<SnowflakeGenerator.Builder> settings) {
    Node node = node(settings);
    assertThat(node.lease.round()).isNull();
    beat(node, store.forgetful ? 3 : 0);
    assertThat(node.lease.isOpen()).isTrue();
    return node;
  }

  Node onMachineFive() {
    return started(settings -> settings.preferredMachineId(5));
  }

  void beat(Node node, int heartbeats) {
    for (int i = 0; i < heartbeats; i++) {
      time.pass(500);
      node.lease.round();
    }
  }
}
