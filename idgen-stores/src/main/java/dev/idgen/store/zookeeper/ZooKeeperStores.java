package dev.idgen.store.zookeeper;

import dev.idgen.lease.LeaseStore;
import dev.idgen.store.internal.ClientHolder;
import dev.idgen.store.internal.Endpoints;
import dev.idgen.store.internal.Namespaces;
import dev.idgen.store.internal.Timeouts;
import java.util.List;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryNTimes;

/** Creates stores in ZooKeeper. It requires {@code org.apache.curator:curator-framework}. */
public final class ZooKeeperStores {
  private ZooKeeperStores() {}

  /** Returns {@link #leases(CuratorFramework, String)} for the namespace {@code default}. */
  public static LeaseStore leases(CuratorFramework client) {
    return leases(client, Namespaces.DEFAULT);
  }

  /**
   * Returns a lease store that uses a started client, and never closes it.
   *
   * @param namespace the pool of machine IDs, as in {@code idgen.lease.namespace}
   */
  public static LeaseStore leases(CuratorFramework client, String namespace) {
    return new ZooKeeperLeaseStore(ClientHolder.shared(client), Namespaces.normalize(namespace));
  }

  /** Returns {@link #leases(List, String)} for the namespace {@code default}. */
  public static LeaseStore leases(List<String> endpoints) {
    return leases(endpoints, Namespaces.DEFAULT);
  }

  /**
   * Returns a lease store with a client of its own, which is closed with the generator.
   *
   * @param endpoints the ensemble's {@code host:port} addresses
   * @param namespace the pool of machine IDs, as in {@code idgen.lease.namespace}
   */
  public static LeaseStore leases(List<String> endpoints, String namespace) {
    List<String> servers = Endpoints.checked("ZooKeeper", endpoints);
    return new ZooKeeperLeaseStore(
        ClientHolder.own(() -> connect(servers), CuratorFramework::close),
        Namespaces.normalize(namespace));
  }

  /**
   * ZooKeeper's client gives each address an equal share of the session timeout, and Curator must
   * wait until it has tried them all. No record depends on the session.
   */
  private static CuratorFramework connect(List<String> servers) {
    int allServersMillis = (int) Timeouts.RESPONSE.toMillis() * servers.size();
    CuratorFramework curator =
        CuratorFrameworkFactory.builder()
            .connectString(String.join(",", servers))
            .ensembleTracker(false)
            .sessionTimeoutMs(allServersMillis)
            .connectionTimeoutMs(allServersMillis)
            .retryPolicy(new RetryNTimes(0, 0))
            .build();
    curator.start();
    return curator;
  }
}
