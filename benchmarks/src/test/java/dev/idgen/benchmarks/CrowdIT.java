package dev.idgen.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.snowflake.SnowflakeGenerator;
import java.util.List;
import org.junit.jupiter.api.Test;

/** As many generators as the layout has machine IDs start at one moment. */
class CrowdIT {
  private static final int HOLDERS = 1_024;

  @Test
  void onRedis() throws Exception {
    try (Crowd crowd = Crowd.onRedis()) {
      startTogether(crowd);
    }
  }

  @Test
  void onPostgreSql() throws Exception {
    try (Crowd crowd = Crowd.onPostgres()) {
      startTogether(crowd);
    }
  }

  private static void startTogether(Crowd crowd) throws Exception {
    List<SnowflakeGenerator> holders =
        crowd.startTogether(HOLDERS, Thread::new, FleetLoad::generator);
    try {
      System.out.printf(
          "%s: %s lists, %s bytes%n", crowd.name, crowd.startup.lists, crowd.startup.bytes);

      assertThat(crowd.startup.bytes.sum()).isBetween(HOLDERS * 500L, 10_000_000L);
      assertThat(holders.stream().map(holder -> holder.status().machineId()))
          .hasSize(HOLDERS)
          .doesNotContainNull()
          .doesNotHaveDuplicates();
      assertThatThrownBy(SnowflakeGenerator.builder().store(crowd.store())::build)
          .hasMessageContainingAll("All 1024 machine IDs from 0 to 1023 are taken", "machine-bits");
      assertThat(holders.stream().map(SnowflakeGenerator::nextId)).doesNotHaveDuplicates();
    } finally {
      Crowd.stopTogether(holders, Thread::new, SnowflakeGenerator::close);
    }
  }
}
