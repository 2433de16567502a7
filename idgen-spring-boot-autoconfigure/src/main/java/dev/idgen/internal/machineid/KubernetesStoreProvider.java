package dev.idgen.internal.machineid;

import dev.idgen.internal.store.kubernetes.Cluster;
import dev.idgen.internal.store.kubernetes.KubernetesLeaseStore;
import io.kubernetes.client.openapi.ApiClient;
import java.util.Optional;

/** Leases from the API server, through the application's Kubernetes client. */
final class KubernetesStoreProvider implements StoreProvider {
  private static final String CLIENT = "io.kubernetes.client.openapi.ApiClient";

  @Override
  public Optional<String> clientType() {
    return Optional.of(CLIENT);
  }

  @Override
  public StoreChoice open(StoreContext context) {
    String bean =
        context.client(
            CLIENT, "Add spring-cloud-kubernetes-client-autoconfig, and run in a cluster");
    return StoreChoice.through(
        bean, new KubernetesLeaseStore(cluster(context, bean), context.namespace()));
  }

  /** Asks the API server whether a StatefulSet owns a pod. It is empty if that is not known. */
  static Optional<Boolean> isInStatefulSet(StoreContext context, String podName) {
    return context.beans().namesOf(CLIENT).stream()
        .findFirst()
        .flatMap(bean -> cluster(context, bean).isInStatefulSet(podName));
  }

  private static Cluster cluster(StoreContext context, String bean) {
    return new Cluster(context.beans().get(bean, ApiClient.class), context.environment());
  }
}
