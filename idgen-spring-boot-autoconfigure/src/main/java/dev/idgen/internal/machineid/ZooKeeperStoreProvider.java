package dev.idgen.internal.machineid;

import dev.idgen.store.zookeeper.ZooKeeperStores;
import java.util.List;
import org.apache.curator.framework.CuratorFramework;

/** Leases from ZooKeeper, at the configured endpoints or through the application's client. */
final class ZooKeeperStoreProvider implements StoreProvider {
  private static final String CLIENT = "org.apache.curator.framework.CuratorFramework";

  @Override
  public List<String> clientTypes() {
    return List.of(CLIENT);
  }

  @Override
  public StoreChoice open(StoreContext context) {
    if (context.hasEndpointsFor(CLIENT)) {
      return StoreChoice.of(
          ZooKeeperStores.leases(context.settings().endpoints(), context.namespace()));
    }
    String bean = context.client(this, "Add curator-framework, and set idgen.lease.endpoints");
    return StoreChoice.through(
        bean,
        ZooKeeperStores.leases(
            context.beans().get(bean, CuratorFramework.class), context.namespace()));
  }
}
