package dev.idgen.internal.machineid;

import dev.idgen.store.etcd.EtcdStores;
import io.etcd.jetcd.Client;
import java.util.List;

/** Leases from etcd, at the configured endpoints or through the application's client. */
final class EtcdStoreProvider implements StoreProvider {
  private static final String CLIENT = "io.etcd.jetcd.Client";

  @Override
  public List<String> clientTypes() {
    return List.of(CLIENT);
  }

  @Override
  public StoreChoice open(StoreContext context) {
    if (context.hasEndpointsFor(CLIENT)) {
      return StoreChoice.of(EtcdStores.leases(context.settings().endpoints(), context.namespace()));
    }
    String bean = context.client(this, "Add jetcd-core, and set idgen.lease.endpoints");
    return StoreChoice.through(
        bean, EtcdStores.leases(context.beans().get(bean, Client.class), context.namespace()));
  }
}
