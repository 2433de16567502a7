package dev.idgen.internal.machineid;

import dev.idgen.internal.store.etcd.EtcdLeaseStore;
import dev.idgen.store.internal.ClientHolder;
import io.etcd.jetcd.Client;
import java.util.Optional;

/** Leases from etcd, at the configured endpoints or through the application's client. */
final class EtcdStoreProvider implements StoreProvider {
  private static final String CLIENT = "io.etcd.jetcd.Client";

  @Override
  public Optional<String> clientType() {
    return Optional.of(CLIENT);
  }

  @Override
  public StoreChoice open(StoreContext context) {
    if (context.hasEndpointsFor(CLIENT)) {
      return StoreChoice.of(
          new EtcdLeaseStore(
              EtcdLeaseStore.connectTo(context.settings().endpoints()), context.namespace()));
    }
    String bean = context.client(CLIENT, "Add jetcd-core, and set idgen.lease.endpoints");
    return StoreChoice.through(
        bean,
        new EtcdLeaseStore(
            ClientHolder.shared(context.beans().get(bean, Client.class)), context.namespace()));
  }
}
