package dev.idgen.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.idgen.lease.LeaseStore;
import dev.idgen.snowflake.SnowflakeGenerator;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What the protocol needs of every store, checked on its real server. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class LeaseStoreContract {
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private final List<LeaseStore> stores = new CopyOnWriteArrayList<>();
  private String namespace;

  protected abstract void startServer() throws Exception;

  protected abstract LeaseStore connect(String namespace) throws Exception;

  /** Reads a register with the server's own client, from where every release must find it. */
  protected abstract String stored(String namespace, String key) throws Exception;

  protected <T extends AutoCloseable> T closing(T resource) {
    opened.push(resource);
    return resource;
  }

  @BeforeAll
  void start() throws Exception {
    startServer();
  }

  @BeforeEach
  void newNamespace() {
    namespace = "n" + UUID.randomUUID();
  }

  @AfterEach
  void disconnect() {
    stores.forEach(LeaseStore::disconnect);
    stores.clear();
  }

  @AfterAll
  void stop() throws Exception {
    for (AutoCloseable resource : opened) {
      resource.close();
    }
  }

  protected LeaseStore store() throws Exception {
    LeaseStore store = connect(namespace);
    stores.add(store);
    await().pollDelay(Duration.ZERO).ignoreExceptions().until(() -> store.list() != null);
    return store;
  }

  @Test
  void writesOnlyIfUnchanged() throws Exception {
    LeaseStore store = store();
    assertThat(store.read("1")).isNull();
    assertThat(store.compareAndSet("1", "a", "b")).isFalse();
    assertThat(store.compareAndSet("1", null, "a")).isTrue();
    assertThat(store.compareAndSet("1", null, "b")).isFalse();
    assertThat(store.compareAndSet("1", "b", "c")).isFalse();
    assertThat(store.compareAndSet("1", "a", "c '%;\"" + "x".repeat(394))).isTrue();
    store.disconnect();
    await().ignoreExceptions().until(() -> store.read("1"), ("c '%;\"" + "x".repeat(394))::equals);
  }

  @Test
  void listsItsOwnNamespaceOnly() throws Exception {
    LeaseStore store = store();
    assertThat(store.list()).isEmpty();
    store.compareAndSet("1", null, "a");
    store.compareAndSet("layout", null, "b");
    String first = namespace;
    namespace = first + "-1";
    assertThat(store().compareAndSet("1", null, "other")).isTrue();
    assertThat(store.list()).isEqualTo(Map.of("1", "a", "layout", "b"));
  }

  @Test
  void ofRacingWritersExactlyOneWins() throws Exception {
    List<LeaseStore> rivals = List.of(store(), store(), store(), store());
    ExecutorService threads = Executors.newFixedThreadPool(rivals.size());
    try {
      for (int round = 0; round < 25; round++) {
        String key = "" + round / 5;
        String before = rivals.get(0).read(key);
        List<Future<Boolean>> results =
            threads.invokeAll(
                rivals.stream()
                    .<Callable<Boolean>>map(
                        rival ->
                            () -> rival.compareAndSet(key, before, UUID.randomUUID().toString()))
                    .toList());
        int winners = 0;
        for (Future<Boolean> result : results) {
          winners += result.get() ? 1 : 0;
        }
        assertThat(winners).isEqualTo(1);
      }
    } finally {
      threads.shutdownNow();
    }
  }

  @Test
  void keepsRecordsOfVersionOneAndLeavesLaterOnesAlone() throws Exception {
    LeaseStore store = store();
    String later = "v=2 whatever comes";
    long mark = System.currentTimeMillis() + 600_000;
    store.compareAndSet("0", null, later);
    store.compareAndSet(
        "1",
        null,
        "v=1 state=released token=00000000000000ff since=1767225600000 until="
            + mark
            + " holder=old");
    try (SnowflakeGenerator generator =
        SnowflakeGenerator.builder().store(store).leaseRange(0, 1).holder("new").build()) {
      generator.start();
      assertThat(generator.layout().timestampOf(generator.nextId()).toEpochMilli()).isEqualTo(mark);
      assertThatThrownBy(SnowflakeGenerator.builder().store(store()).leaseRange(0, 1)::build)
          .hasMessageContaining("are taken");
    }
    assertThat(stored(namespace, "0")).isEqualTo(later);
    assertThat(stored(namespace, "1"))
        .matches(
            "v=1 state=released token=[0-9a-f]{16} since="
                + mark
                + " until="
                + (mark + 1)
                + " holder=new");
    assertThat(stored(namespace, "layout"))
        .isEqualTo(
            "v=1 epoch=2024-01-01T00:00:00Z tick=1000us time=41@22 machine=10@12 sequence=12@0");
  }
}
