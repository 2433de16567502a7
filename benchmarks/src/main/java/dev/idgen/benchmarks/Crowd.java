package dev.idgen.benchmarks;

import com.zaxxer.hikari.HikariDataSource;
import dev.idgen.lease.LeaseStore;
import dev.idgen.servers.Cable;
import dev.idgen.servers.Postgres;
import dev.idgen.servers.Redis;
import dev.idgen.servers.Server;
import dev.idgen.store.jdbc.JdbcStores;
import dev.idgen.store.redis.RedisStores;
import io.lettuce.core.RedisClient;
import io.lettuce.core.resource.ClientResources;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A real server that many lease holders share over 64 connections, with their traffic counted. */
final class Crowd implements AutoCloseable {
  private static final int CONNECTIONS = 64;

  /** Requests, and the bytes that they moved in both directions. */
  static final class Traffic {
    final LongAdder lists = new LongAdder();
    final LongAdder reads = new LongAdder();
    final LongAdder writes = new LongAdder();
    final LongAdder bytes = new LongAdder();

    long requests() {
      return lists.sum() + reads.sum() + writes.sum();
    }
  }

  /** One request at a time, so that the cable's bytes belong to that request. */
  private record Connection(LeaseStore store, Cable cable, ExecutorService turns) {}

  final String name;

  /** What each holder sent until it could generate IDs. */
  final Traffic startup = new Traffic();

  /** What each holder sent from then on. */
  final Traffic heartbeat = new Traffic();

  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private final List<Connection> connections = new ArrayList<>();

  private Crowd(String name) {
    this.name = name;
  }

  static Crowd onRedis() throws Exception {
    Crowd crowd = new Crowd("Redis");
    ClientResources resources = ClientResources.create();
    crowd.opened.push(() -> resources.shutdown().sync());
    return crowd.connect(
        Redis.started(),
        port ->
            RedisStores.Lettuce.leases(
                crowd.closing(RedisClient.create(resources, "redis://127.0.0.1:" + port))));
  }

  static Crowd onPostgres() throws Exception {
    Crowd crowd = new Crowd("PostgreSQL");
    Postgres postgres = Postgres.started("max_connections=200");
    return crowd.connect(
        postgres,
        port -> {
          HikariDataSource pool = crowd.closing(new HikariDataSource());
          pool.setJdbcUrl(postgres.url().replace(":" + postgres.port, ":" + port));
          pool.setMaximumPoolSize(1);
          return JdbcStores.leases(pool);
        });
  }

  private Crowd connect(Server server, IntFunction<LeaseStore> storeOnPort) throws Exception {
    opened.push(server);
    for (int i = 0; i < CONNECTIONS; i++) {
      Cable cable = closing(new Cable(server.port));
      LeaseStore store = storeOnPort.apply(cable.port);
      ExecutorService turns = Executors.newSingleThreadExecutor();
      opened.push(store::disconnect);
      opened.push(turns::shutdownNow);
      store.list(); // Connects, and creates the table.
      connections.add(new Connection(store, cable, turns));
    }
    return this;
  }

  private <T extends AutoCloseable> T closing(T resource) {
    opened.push(resource);
    return resource;
  }

  /** Returns the store as one more holder sees it. */
  LeaseStore store() {
    return new HolderStore(connections.get(0));
  }

  /**
   * Starts holders at one moment, each on a thread of its own, and returns when all have started.
   *
   * @param start takes a store and a holder's name, and returns when that holder has a lease
   */
  <T> List<T> startTogether(
      int holders, ThreadFactory threads, BiFunction<LeaseStore, String, T> start)
      throws Exception {
    CountDownLatch ready = new CountDownLatch(holders);
    List<Future<T>> starts = new ArrayList<>();
    for (int i = 0; i < holders; i++) {
      HolderStore store = new HolderStore(connections.get(i % CONNECTIONS));
      String holderName = "orders@orders-" + i;
      FutureTask<T> task =
          new FutureTask<>(
              () -> {
                ready.countDown();
                ready.await();
                T holder = start.apply(store, holderName);
                store.traffic = heartbeat;
                return holder;
              });
      starts.add(task);
      threads.newThread(task).start();
    }
    List<T> started = new ArrayList<>();
    for (Future<T> holder : starts) {
      started.add(holder.get());
    }
    return started;
  }

  /** One by one, each release would queue behind the heartbeats of all the others. */
  static <T> void stopTogether(List<T> holders, ThreadFactory threads, Consumer<T> stop)
      throws InterruptedException {
    List<Thread> stops =
        holders.stream().map(holder -> threads.newThread(() -> stop.accept(holder))).toList();
    stops.forEach(Thread::start);
    for (Thread stopping : stops) {
      stopping.join();
    }
  }

  @Override
  public void close() throws Exception {
    for (AutoCloseable resource : opened) {
      resource.close();
    }
  }

  /** A holder that abandons a request, or stops, does not close the connection under the others. */
  private final class HolderStore implements LeaseStore {
    private final Connection connection;
    private volatile Traffic traffic = startup;

    HolderStore(Connection connection) {
      this.connection = connection;
    }

    @Override
    public String name() {
      return connection.store.name();
    }

    @Override
    public boolean canForget() {
      return connection.store.canForget();
    }

    @Override
    public Map<String, String> list() throws Exception {
      return send(traffic.lists, connection.store::list);
    }

    @Override
    public @Nullable String read(String key) throws Exception {
      return send(traffic.reads, () -> connection.store.read(key));
    }

    @Override
    public boolean compareAndSet(String key, @Nullable String expected, String value)
        throws Exception {
      return send(traffic.writes, () -> connection.store.compareAndSet(key, expected, value));
    }

    private <T> T send(LongAdder count, Callable<T> request) throws Exception {
      LongAdder bytes = traffic.bytes;
      Future<T> response =
          connection.turns.submit(
              () -> {
                long before = connection.cable.bytes();
                try {
                  return request.call();
                } finally {
                  count.increment();
                  bytes.add(connection.cable.bytes() - before);
                }
              });
      try {
        return response.get();
      } finally {
        response.cancel(false);
      }
    }
  }
}
