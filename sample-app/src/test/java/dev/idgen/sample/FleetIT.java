package dev.idgen.sample;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.idgen.servers.Postgres;
import dev.idgen.servers.Redis;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FleetIT {
  private static final int ORDERS = 30_000;

  @Test
  void threeNodesWriteThroughARedisOutageWithNoErrorAndNoDuplicate() throws Exception {
    try (Redis redis = Redis.started();
        Postgres postgres = Postgres.started("synchronous_commit=off")) {
      String[] settings = {
        "--spring.profiles.active=postgres,redis",
        "--spring.datasource.url=" + postgres.url(),
        "--spring.data.redis.host=127.0.0.1",
        "--spring.data.redis.port=" + redis.port
      };
      try (SampleJvm one = new SampleJvm(Map.of(), settings)) {
        one.awaitReady(); // It makes the tables.
        try (SampleJvm two = new SampleJvm(Map.of(), settings);
            SampleJvm three = new SampleJvm(Map.of(), settings)) {
          two.awaitReady();
          three.awaitReady();
          write(List.of(one, two, three), redis, postgres);
        }
      }
    }
  }

  private static void write(List<SampleJvm> nodes, Redis redis, Postgres postgres)
      throws Exception {
    assertThat(nodes.stream().map(node -> node.get("/actuator/idgen").get("machineId").intValue()))
        .doesNotHaveDuplicates();
    Set<String> ids = ConcurrentHashMap.newKeySet();
    post(nodes, 1_000, ids);

    redis.kill();
    long backAt = System.nanoTime() + SECONDS.toNanos(10);
    int written = 1_000;
    for (; System.nanoTime() < backAt; written += 50) {
      post(nodes, 50, ids);
    }
    for (SampleJvm node : nodes) {
      assertThat(node.get("/actuator/health").at("/components/idgen/details/warning").stringValue())
          .contains("redis lease store failed");
    }
    redis.start();

    post(nodes, Math.max(ORDERS / 3 - written, 50), ids);
    int total = 3 * (written + Math.max(ORDERS / 3 - written, 50));
    assertThat(ids.size()).isEqualTo(total).isGreaterThanOrEqualTo(ORDERS);
    assertThat(
            postgres.sql(
                "SELECT count(*) || ' from ' || count(DISTINCT (id >> 12) & 1023) FROM orders"))
        .isEqualTo(total + " from 3");
    await()
        .until(
            () ->
                redis
                        .cli("hkeys", "idgen:lease:default")
                        .lines()
                        .filter(key -> key.matches("\\d+|layout"))
                        .count()
                    == 4);
  }

  private static void post(List<SampleJvm> nodes, int each, Set<String> ids) throws Exception {
    ExecutorService clients = Executors.newFixedThreadPool(6);
    try {
      List<Callable<Boolean>> orders =
          IntStream.range(0, each * nodes.size())
              .<Callable<Boolean>>mapToObj(i -> () -> ids.add(nodes.get(i % nodes.size()).order()))
              .toList();
      for (Future<Boolean> fresh : clients.invokeAll(orders)) {
        assertThat(fresh.get()).isTrue();
      }
    } finally {
      clients.shutdownNow();
    }
  }
}
