package dev.idgen.store.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idgen.lease.LeaseStore;
import dev.idgen.store.internal.ClientHolder;
import dev.idgen.store.internal.Timeouts;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import org.apache.curator.framework.CuratorFramework;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/**
 * One persistent node for each record. A read may be stale, which is safe: a write names the
 * version that was read.
 */
final class ZooKeeperLeaseStore implements LeaseStore {
  private final ClientHolder<CuratorFramework> client;
  private final String parent;

  ZooKeeperLeaseStore(ClientHolder<CuratorFramework> client, String namespace) {
    this.client = client;
    this.parent = "/idgen/lease/" + namespace;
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
    Map<String, String> records = new ConcurrentHashMap<>();
    CountDownLatch answers = new CountDownLatch(keys.size());
    for (String key : keys) {
      curator
          .getData()
          .inBackground(
              (ignored, event) -> {
                if (event.getData() != null) {
                  records.put(key, new String(event.getData(), UTF_8));
                }
                answers.countDown();
              })
          .forPath(parent + "/" + key);
    }
    if (!answers.await(Timeouts.RESPONSE.toSeconds(), SECONDS) || records.size() < keys.size()) {
      throw new IOException(
          "ZooKeeper returned " + records.size() + " of " + keys.size() + " records");
    }
    return records;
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
