package dev.idgen.faults;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.idgen.internal.machineid.redis.SpringRedisPort;
import dev.idgen.lease.LeaseStore;
import dev.idgen.servers.Cable;
import dev.idgen.servers.Postgres;
import dev.idgen.servers.Redis;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.store.jdbc.JdbcStores;
import dev.idgen.store.redis.internal.RedisLeaseStore;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/**
 * As many holders as the layout has numbers, in one JVM, on 16 connections. It prints their cost.
 */
@Isolated
class CrowdIT {
  private static final int HOLDERS = 1_024;
  private static final int CONNECTIONS = 16;

  private final Map<String, AtomicLong> requests = new ConcurrentHashMap<>();
  private final List<ExecutorService> queues = new ArrayList<>();

  @Test
  void onRedis() throws Exception {
    try (Redis redis = Redis.started();
        Cable cable = new Cable(redis.port)) {
      var application =
          new LettuceConnectionFactory(new RedisStandaloneConfiguration("127.0.0.1", cable.port));
      startTogether(cable, () -> new RedisLeaseStore(new SpringRedisPort(application), "default"));
    }
  }

  @Test
  void onPostgreSql() throws Exception {
    try (Postgres postgres = Postgres.started();
        Cable cable = new Cable(postgres.port);
        HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl(postgres.url().replace(":" + postgres.port, ":" + cable.port));
      pool.setMaximumPoolSize(CONNECTIONS);
      startTogether(cable, () -> JdbcStores.leases(pool));
    }
  }

  private void startTogether(Cable cable, Supplier<LeaseStore> connect) throws Exception {
    List<LeaseStore> stores = Stream.generate(connect).limit(CONNECTIONS).toList();
    for (LeaseStore store : stores) {
      store.list();
    }
    List<LeaseStore> shared = stores.stream().map(this::shared).toList();
    List<SnowflakeGenerator> holders = new CopyOnWriteArrayList<>();
    CountDownLatch ready = new CountDownLatch(HOLDERS);
    ExecutorService threads = Executors.newFixedThreadPool(HOLDERS);
    try {
      List<Future<Integer>> numbers =
          IntStream.range(0, HOLDERS)
              .mapToObj(
                  i ->
                      threads.submit(
                          () -> {
                            ready.countDown();
                            ready.await();
                            SnowflakeGenerator holder =
                                SnowflakeGenerator.builder()
                                    .store(shared.get(i % CONNECTIONS))
                                    .holder("orders@orders-" + i)
                                    .build();
                            holders.add(holder);
                            holder.start();
                            return holder.status().machineId();
                          }))
              .toList();
      ready.await();
      long began = System.nanoTime();
      Set<Integer> distinct = new HashSet<>();
      for (Future<Integer> number : numbers) {
        distinct.add(number.get());
      }
      System.out.printf(
          "%s: %d holders in %d ms, with %s and %d MB%n",
          stores.get(0).name(),
          HOLDERS,
          NANOSECONDS.toMillis(System.nanoTime() - began),
          new TreeMap<>(requests),
          cable.bytes() / 1_000_000);

      assertThat(distinct).hasSize(HOLDERS);
      assertThatThrownBy(SnowflakeGenerator.builder().store(shared.get(0))::build)
          .hasMessageContainingAll("All 1024 machine IDs from 0 to 1023 are taken", "machine-bits");
      assertThat(holders.stream().map(SnowflakeGenerator::nextId)).doesNotHaveDuplicates();
    } finally {
      threads.shutdownNow();
      holders.forEach(SnowflakeGenerator::close);
      queues.forEach(ExecutorService::shutdown);
      stores.forEach(LeaseStore::disconnect);
    }
  }

  /**
   * Lets many holders use one connection, in turn, and counts their requests. A holder that gives a
   * request up, or stops, does not close the connection under the others.
   */
  private LeaseStore shared(LeaseStore store) {
    ExecutorService turns = Executors.newSingleThreadExecutor();
    queues.add(turns);
    return (LeaseStore)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {LeaseStore.class},
            (proxy, method, arguments) -> {
              if (method.getExceptionTypes().length == 0) {
                return method.getName().equals("disconnect")
                    ? null
                    : method.invoke(store, arguments);
              }
              requests
                  .computeIfAbsent(method.getName(), name -> new AtomicLong())
                  .incrementAndGet();
              Future<Object> reply = turns.submit(() -> method.invoke(store, arguments));
              try {
                return reply.get();
              } finally {
                reply.cancel(false);
              }
            });
  }
}
