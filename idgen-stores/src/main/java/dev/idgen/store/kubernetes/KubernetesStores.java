package dev.idgen.store.kubernetes;

import dev.idgen.lease.LeaseStore;
import dev.idgen.store.internal.Namespaces;
import dev.idgen.store.kubernetes.internal.ApiServer;
import io.kubernetes.client.openapi.ApiClient;
import java.util.Objects;

/**
 * Creates stores in Kubernetes Lease objects. It requires {@code io.kubernetes:client-java}, and
 * permission to get, list, create and update {@code leases} in {@code coordination.k8s.io}.
 *
 * <p>A store takes the client's address, TLS settings and credentials, and opens its own
 * connections.
 */
public final class KubernetesStores {
  private KubernetesStores() {}

  /** Returns {@link #leases(ApiClient, String)} for the namespace {@code default}. */
  public static LeaseStore leases(ApiClient client) {
    return leases(client, Namespaces.DEFAULT);
  }

  /**
   * Returns a lease store in this pod's Kubernetes namespace: the environment variable {@code
   * POD_NAMESPACE}, or else the namespace of the pod's service account.
   *
   * @param namespace the pool of machine IDs, as in {@code idgen.lease.namespace}
   */
  public static LeaseStore leases(ApiClient client, String namespace) {
    return leases(
        client, Objects.requireNonNullElse(System.getenv("POD_NAMESPACE"), ""), namespace);
  }

  /**
   * Returns a lease store in the given Kubernetes namespace.
   *
   * @param kubernetesNamespace where the Lease objects are. If it is blank, they are in the
   *     namespace of the pod's service account.
   * @param namespace the pool of machine IDs, as in {@code idgen.lease.namespace}
   */
  public static LeaseStore leases(ApiClient client, String kubernetesNamespace, String namespace) {
    return new KubernetesLeaseStore(
        new ApiServer(client, kubernetesNamespace), Namespaces.normalize(namespace));
  }
}
