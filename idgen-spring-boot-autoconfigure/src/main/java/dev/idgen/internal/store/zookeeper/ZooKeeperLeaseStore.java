package dev.idgen.internal.store.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idgen.lease.LeaseStore;
import dev.idgen.store.internal.ClientHolder;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryNTimes;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/**
 * One persistent node for each register. A read may be stale, which is safe: a write names the
 * version that was read.
 */
public final class ZooKeeperLeaseStore implements LeaseStore {
  private final ClientHolder<CuratorFramework> client;
  private final String parent;

  public ZooKeeperLeaseStore(ClientHolder<CuratorFramework> client, String namespace) {
    this.client = client;
    this.parent = "/idgen/lease/" + namespace;
  }

  /** Returns a client of its own for {@code host:port} addresses. */
  public static ClientHolder<CuratorFramework> connectTo(List<String> endpoints) {
    return ClientHolder.own(
        () -> {
          CuratorFramework curator =
              CuratorFrameworkFactory.builder()
                  .connectString(String.join(",", endpoints))
                  .ensembleTracker(false)
                  .connectionTimeoutMs(1_500)
                  .retryPolicy(new RetryNTimes(0, 0))
                  .build();
          curator.start();
          return curator;
        },
        CuratorFramework::close);
  }

  @Override
  public String name() {
    return "zookeeper";
  }

  /** Sends all reads before waiting for any, or a full pool would take a round trip each. */
  @Override
  public Map<String, String> list() throws Exception {
    CuratorFramework curator = client.get();
    List<String> keys =
        curator.checkExists().forPath(parent) == null
            ? List.of()
            : curator.getChildren().forPath(parent);
    Map<String, String> registers = new ConcurrentHashMap<>();
    CountDownLatch answers = new CountDownLatch(keys.size());
    for (String key : keys) {
      curator
          .getData()
          .inBackground(
              (ignored, event) -> {
                if (event.getData() != null) {
                  registers.put(key, new String(event.getData(), UTF_8));
                }
                answers.countDown();
              })
          .forPath(parent + "/" + key);
    }
    if (!answers.await(2, SECONDS) || registers.size() < keys.size()) {
      throw new IOException(
          "ZooKeeper gave " + registers.size() + " of " + keys.size() + " records");
    }
    return registers;
  }

  @Override
  public @Nullable String read(String key) throws Exception {
    return read(key, new Stat());
  }

  private @Nullable String read(String key, Stat version) throws Exception {
    try {
      return new String(
          client.get().getData().storingStatIn(version).forPath(parent + "/" + key), UTF_8);
    } catch (KeeperException.NoNodeException e) {
      return null;
    }
  }

  @Override
  public boolean compareAndSet(String key, @Nullable String expected, String value)
      throws Exception {
    Stat version = new Stat();
    try {
      if (expected == null) {
        client
            .get()
            .create()
            .creatingParentsIfNeeded()
            .forPath(parent + "/" + key, value.getBytes(UTF_8));
      } else if (expected.equals(read(key, version))) {
        client
            .get()
            .setData()
            .withVersion(version.getVersion())
            .forPath(parent + "/" + key, value.getBytes(UTF_8));
      } else {
        return false;
      }
      return true;
    } catch (KeeperException.NodeExistsException | KeeperException.BadVersionException e) {
      return false;
    }
  }

  @Override
  public void disconnect() {
    client.close();
  }
}
