package dev.idgen.snowflake;

import dev.idgen.TimeSource;
import dev.idgen.lease.LeaseStore;
import dev.idgen.lease.internal.Lease;
import dev.idgen.lease.internal.LeaseTerms;
import dev.idgen.snowflake.SnowflakeLayout.Role;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/** A generator and its lease with no thread between them, so that a test runs each round. */
final class Node {
  final SnowflakeLayout layout;
  final Sequencer sequencer;
  final LeaseTerms terms;
  final Lease lease;

  Node(
      SnowflakeLayout layout,
      LeaseStore store,
      TimeSource time,
      long seed,
      UnaryOperator<SnowflakeGenerator.Builder> settings) {
    this.layout = layout;
    sequencer =
        new Sequencer(layout, time, RollbackPolicy.CONTINUE, Duration.ZERO, 0, nodeId -> {});
    sequencer.start();
    terms = settings.apply(SnowflakeGenerator.builder().layout(layout).store(store)).terms();
    lease = new Lease(store, terms, sequencer, time, new SplittableRandom(seed));
  }

  long nextMillis() {
    return layout.timestampOf(sequencer.next()).toEpochMilli();
  }

  int nextMachine() {
    return (int) layout.valueOf(Role.MACHINE, sequencer.next());
  }

  SnowflakeStatus status() {
    return sequencer.status(true, "memory");
  }
}
