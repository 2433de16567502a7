package dev.idgen.store.etcd;

import dev.idgen.lease.LeaseStore;
import dev.idgen.store.internal.ClientHolder;
import dev.idgen.store.internal.Endpoints;
import dev.idgen.store.internal.Namespaces;
import io.etcd.jetcd.Client;
import java.util.List;

/** Creates stores in etcd. It requires {@code io.etcd:jetcd-core}. */
public final class EtcdStores {
  private EtcdStores() {}

  /** Returns {@link #leases(Client, String)} for the namespace {@code default}. */
  public static LeaseStore leases(Client client) {
    return leases(client, Namespaces.DEFAULT);
  }

  /**
   * Returns a lease store that uses a client, and never closes it.
   *
   * @param namespace the pool of machine IDs, as in {@code idgen.lease.namespace}
   */
  public static LeaseStore leases(Client client, String namespace) {
    return new EtcdLeaseStore(ClientHolder.shared(client), Namespaces.normalize(namespace));
  }

  /** Returns {@link #leases(List, String)} for the namespace {@code default}. */
  public static LeaseStore leases(List<String> endpoints) {
    return leases(endpoints, Namespaces.DEFAULT);
  }

  /**
   * Returns a lease store with a client of its own, which is closed with the generator.
   *
   * @param endpoints the members' addresses, as {@code host:port} or as URLs
   * @param namespace the pool of machine IDs, as in {@code idgen.lease.namespace}
   */
  public static LeaseStore leases(List<String> endpoints, String namespace) {
    String[] urls =
        Endpoints.checked("etcd", endpoints).stream()
            .map(endpoint -> endpoint.contains("://") ? endpoint : "http://" + endpoint)
            .toArray(String[]::new);
    return new EtcdLeaseStore(
        ClientHolder.own(() -> connect(urls), Client::close), Namespaces.normalize(namespace));
  }

  /** Round robin uses only members that have answered; the default waits for the first address. */
  private static Client connect(String[] urls) {
    return Client.builder()
        .endpoints(urls)
        .loadBalancerPolicy("round_robin")
        .waitForReady(false)
        .retryMaxAttempts(0)
        .build();
  }
}
