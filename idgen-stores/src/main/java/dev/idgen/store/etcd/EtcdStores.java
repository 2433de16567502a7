package dev.idgen.store.etcd;

import dev.idgen.IdConfigurationException;
import dev.idgen.internal.Messages;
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
   * @param endpoints the members' addresses, as {@code host:port} or as {@code http} URLs
   * @param namespace the pool of machine IDs, as in {@code idgen.lease.namespace}
   * @throws IdConfigurationException if an endpoint asks for TLS, which needs a {@link Client}
   */
  public static LeaseStore leases(List<String> endpoints, String namespace) {
    String[] urls =
        Endpoints.checked("etcd", endpoints).stream()
            .map(EtcdStores::plainUrl)
            .toArray(String[]::new);
    return new EtcdLeaseStore(
        ClientHolder.own(() -> connect(urls), Client::close), Namespaces.normalize(namespace));
  }

  /** The client ignores a URL's scheme, and would answer {@code https} with plain text. */
  private static String plainUrl(String endpoint) {
    String address = endpoint.strip().replaceFirst("(?i)^http://", "");
    if (address.contains("://")) {
      throw new IdConfigurationException(
          "The etcd endpoint is "
              + Messages.quote(endpoint)
              + ", but idgen's own client connects only to http:// or host:port, without TLS.",
          "Build an io.etcd.jetcd.Client with an sslContext. Define it as a bean in place of"
              + " idgen.lease.endpoints, or pass it to EtcdStores.leases.");
    }
    return "http://" + address;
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
