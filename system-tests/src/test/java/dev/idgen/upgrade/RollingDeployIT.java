package dev.idgen.upgrade;

import static dev.idgen.upgrade.Release.CURRENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.idgen.TimeSource;
import dev.idgen.backfill.SqlScript;
import dev.idgen.servers.Mongo;
import dev.idgen.servers.Postgres;
import dev.idgen.servers.Redis;
import dev.idgen.snowflake.Backfill;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.store.jdbc.JdbcStores;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/**
 * A fleet of two goes from the last release to the current version and back, one node at a time. It
 * has two machine IDs, so each node takes over its predecessor's from the other version: once after
 * a shutdown and once after a crash, in each direction.
 */
@Execution(ExecutionMode.CONCURRENT)
class RollingDeployIT {
  private static final Duration SHORT_LEASE = Duration.ofSeconds(10);

  /** The nodes that will crash. */
  private static final Set<String> ON_SHORT_LEASE = Set.of("b", "d");

  @TempDir static Path checkout;
  private static Release released;

  @AutoClose private final Postgres postgres = Postgres.started("fsync=off");
  @AutoClose private final Redis redis = Redis.started();
  private final List<Node> nodes = new ArrayList<>();
  private Set<String> withRedis;
  private final List<String> common = new ArrayList<>();

  @BeforeAll
  static void buildTheLastRelease() {
    released = Release.buildTheLast(checkout);
  }

  @AfterEach
  void stopTheNodes() {
    nodes.forEach(Node::close);
  }

  @Test
  void aFleetOnPostgreSqlStaysThereEvenWhereANodeGainsRedis() {
    withRedis = Set.of("c", "e");
    deployAndRollBack("jdbc");
  }

  @Test
  void aFleetThatNamesRedisStaysThereWithADatabaseBesideIt() {
    withRedis = Set.of("a", "b", "c", "d", "e", "f");
    common.add("idgen.lease.store=redis");
    deployAndRollBack("redis");
  }

  @Test
  void aFleetThatAutoPutOnRedisBesidePostgreSqlIsToldToNameRedis() {
    withRedis = Set.of("a", "refused", "b", "c");
    postgres.sql(NodeApp.TABLE);
    Node a = start("a", released);

    assertThatThrownBy(() -> start("refused", CURRENT))
        .hasMessageContainingAll("APPLICATION FAILED TO START", "idgen.lease.store=redis");
    common.add("idgen.lease.store=redis");
    start("b", CURRENT);
    common.clear();
    a.shutDown();
    Node rolledBack = start("c", released);

    assertThat(storesUsed()).isEqualTo("a:redis b:redis c:redis");
    assertThat(rolledBack.log()).doesNotContain("may be split");
  }

  @Test
  void aFleetThatAutoPutOnRedisBesideMongoDbIsToldToNameRedis() {
    withRedis = Set.of("a", "refused", "b");
    postgres.sql(NodeApp.TABLE);
    try (Mongo mongo = new Mongo()) {
      common.add("node.mongodb=" + mongo.url());
      start("a", released);

      assertThatThrownBy(() -> start("refused", CURRENT))
          .hasMessageContainingAll("'database'", "idgen.lease.store=redis");
      common.add("idgen.lease.store=redis");
      start("b", CURRENT);
    }

    assertThat(storesUsed()).isEqualTo("a:redis b:redis");
  }

  @Test
  void theLastReleaseRespectsTheRecordsOfABackfillAndOfTheSqlFunction() {
    withRedis = Set.of();
    postgres.sql(NodeApp.TABLE);
    SqlScript.runOn(postgres);
    postgres.sql("SELECT idgen_install(machine_id => 0, leases_here => true)");
    // With a clock that is ahead, only the record can put the next holder above the backfill.
    Clock ahead = Clock.offset(Clock.systemUTC(), Duration.ofHours(1));
    long backfilled;
    try (SnowflakeGenerator generator =
            SnowflakeGenerator.builder()
                .store(JdbcStores.leases(new DriverManagerDataSource(postgres.url()), "default"))
                .machineId(9)
                .leaseRange(0, 1)
                .timeSource(TimeSource.of(ahead))
                .build();
        Backfill backfill = generator.backfill()) {
      backfilled = backfill.idAt(ahead.instant());
    }

    start("a", released);

    assertThat(postgres.sql("SELECT array_agg(DISTINCT idgen_machine(snowflake_id)) FROM orders"))
        .isEqualTo("{1}");
    assertThat(Long.parseLong(postgres.sql("SELECT min(snowflake_id) FROM orders")))
        .isGreaterThan(backfilled);
  }

  private void deployAndRollBack(String store) {
    postgres.sql(NodeApp.TABLE);
    Node a = start("a", released);
    Node b = start("b", released);

    a.shutDown();
    Node c = start("c", CURRENT);
    crash(b);
    Node d = start("d", CURRENT);

    c.shutDown();
    start("e", released);
    crash(d);
    start("f", released);

    assertThat(storesUsed()).isEqualTo("a:# b:# c:# d:# e:# f:#".replace("#", store));
    assertNothingRepeats();
  }

  private String storesUsed() {
    return postgres.sql("SELECT string_agg(DISTINCT node || ':' || store, ' ') FROM orders");
  }

  private Node start(String name, Release release) {
    List<String> settings = new ArrayList<>(common);
    settings.add("node.postgres=" + postgres.url());
    settings.add("idgen.lease.range=0-1");
    settings.add("idgen.range.block-size=20");
    if (withRedis.contains(name)) {
      settings.add("spring.data.redis.host=127.0.0.1");
      settings.add("spring.data.redis.port=" + redis.port);
    }
    if (ON_SHORT_LEASE.contains(name)) {
      settings.add("idgen.lease.duration=" + SHORT_LEASE);
    }
    Node node = new Node(name, release, settings);
    nodes.add(node);
    node.start();
    assertThat(node.log().contains("idgen is from file:" + checkout))
        .isEqualTo(release.equals(released));
    nodes.stream().filter(Node::isAlive).forEach(Node::keepsInserting);
    return node;
  }

  private static void crash(Node node) {
    node.kill();
    Instant leaseEnd = Instant.now().plus(SHORT_LEASE);
    await().forever().until(() -> Instant.now().isAfter(leaseEnd));
  }

  private void assertNothingRepeats() {
    for (String column : List.of("snowflake_id", "range_id")) {
      assertThat(postgres.sql("SELECT count(*) - count(DISTINCT " + column + ") FROM orders"))
          .as("duplicates in " + column)
          .isEqualTo("0");
    }
    assertThat(
            postgres.sql(
                """
                WITH spans AS (
                  SELECT node, snowflake_id >> 12 & 1023 AS machine,
                    int8range(min(snowflake_id >> 22), max(snowflake_id >> 22), '[]') AS ticks
                  FROM orders GROUP BY 1, 2)
                SELECT string_agg(x.node || '<' || y.node, ' ' ORDER BY x.node, y.node)
                FROM spans x JOIN spans y ON x.machine = y.machine AND x.ticks << y.ticks
                """))
        .as("each node's IDs are later than those of the nodes that had its machine ID")
        .isEqualTo("a<c a<e b<d b<f c<e d<f");
  }
}
