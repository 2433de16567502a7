package dev.idgen.internal.machineid;

import dev.idgen.store.kubernetes.KubernetesStores;
import dev.idgen.store.kubernetes.internal.ApiServer;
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
        bean,
        KubernetesStores.leases(
            context.beans().get(bean, ApiClient.class),
            podNamespace(context),
            context.namespace()));
  }

  /** Asks the API server whether a StatefulSet owns a pod. It is empty if that is not known. */
  static Optional<Boolean> isInStatefulSet(StoreContext context, String podName) {
    return context.beans().namesOf(CLIENT).stream()
        .findFirst()
        .flatMap(
            bean ->
                new ApiServer(context.beans().get(bean, ApiClient.class), podNamespace(context))
                    .isInStatefulSet(podName));
  }

  private static String podNamespace(StoreContext context) {
    return context
        .environment()
        .getProperty(
            "spring.cloud.kubernetes.client.namespace",
            context.environment().getProperty("POD_NAMESPACE", ""));
  }
}
