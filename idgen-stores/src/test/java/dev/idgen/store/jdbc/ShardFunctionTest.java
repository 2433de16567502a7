package dev.idgen.store.jdbc;

import static dev.idgen.snowflake.SnowflakeLayout.INSTAGRAM;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.idgen.servers.Postgres;
import dev.idgen.snowflake.SnowflakeLayout;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The PL/pgSQL function that the core ships, on a PostgreSQL whose clock can be stepped. */
class ShardFunctionTest {
  @AutoClose private static Postgres postgres;

  @BeforeAll
  static void install() throws IOException {
    postgres = new Postgres();
    postgres.fakeTheClock();
    postgres.start();
    try (InputStream script = SnowflakeLayout.class.getResourceAsStream("shard-ids.sql")) {
      postgres.sql(new String(script.readAllBytes(), UTF_8));
    }
  }

  private static List<Long> mint(String schema, int count) {
    return Arrays.stream(
            postgres
                .sql(
                    "SELECT string_agg(id::text, ',' ORDER BY n) FROM (SELECT n, "
                        + schema
                        + ".next_id() id FROM generate_series(1, "
                        + count
                        + ") n) ids")
                .split(",", -1))
        .map(Long::valueOf)
        .toList();
  }

  @Test
  void concurrentConnectionsGetDistinctRisingIdsOfTheirShard() throws Exception {
    postgres.sql("SELECT idgen_install_shard('it''s \"five\"', 5)");
    ExecutorService connections = Executors.newFixedThreadPool(6);
    Set<Long> all = new HashSet<>();
    for (Future<List<Long>> ids :
        connections.invokeAll(
            Collections.<Callable<List<Long>>>nCopies(
                6, () -> mint("\"it's \"\"five\"\"\"", 10_000)))) {
      assertThat(ids.get()).isSorted();
      all.addAll(ids.get());
    }
    connections.shutdown();
    assertThat(all.size()).isEqualTo(60_000);
    assertThat(all.stream().map(INSTAGRAM::shardOf).distinct()).containsExactly(5);
    assertThat(INSTAGRAM.timestampOf(Collections.max(all)))
        .isCloseTo(Instant.now(), within(1, ChronoUnit.MINUTES));
  }

  @Test
  void afterAStepBackAndACrashItCountsOnPastAFullMillisecond() {
    postgres.sql("SELECT idgen_install_shard('last', 8191)");
    long before = mint("last", 1).get(0);
    postgres.sql("CREATE TABLE last.photos AS SELECT last.next_id() id");
    postgres.kill();
    postgres.start();
    postgres.setClockOffset(-3_600_000);
    try {
      assertThat(Long.parseLong(postgres.sql("SELECT extract(epoch FROM now())::bigint")))
          .isLessThan(Instant.now().getEpochSecond() - 3_000);
      List<Long> ids = mint("last", 3_000);
      assertThat(ids).isSorted().doesNotHaveDuplicates();
      assertThat(ids.get(0))
          .isGreaterThan(before)
          .isGreaterThan(Long.parseLong(postgres.sql("SELECT id FROM last.photos")));
      assertThat(ids.stream().map(INSTAGRAM::timestampOf).distinct()).hasSizeBetween(3, 4);
      assertThat(ids.stream().map(INSTAGRAM::shardOf).distinct()).containsExactly(8191);
    } finally {
      postgres.setClockOffset(0);
    }
  }

  @Test
  void anOpenTransactionHoldsNobodyUp() throws SQLException {
    postgres.sql("SELECT idgen_install_shard('open', 6)");
    try (Connection open = postgres.connect();
        Statement statement = open.createStatement()) {
      open.setAutoCommit(false);
      statement.execute("SELECT open.next_id()");
      assertThat(postgres.sql("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"))
          .isEqualTo("0");
    }
  }

  @Test
  void aShardHasOneSchemaAndFitsItsBits() {
    postgres.sql("SELECT idgen_install_shard('one', 1), idgen_install_shard('one', 1)");
    assertThatThrownBy(() -> postgres.sql("SELECT idgen_install_shard('two', 1)"))
        .hasMessageContaining("Schema one already has \"idgen v=1 shard=1 epoch=1314220021721\"");
    assertThatThrownBy(() -> postgres.sql("SELECT idgen_install_shard('one', 2)"))
        .hasMessageContaining("already has");
    assertThatThrownBy(() -> postgres.sql("SELECT idgen_install_shard('big', 8192)"))
        .hasMessageContaining("from 0 to 8191");
  }
}
