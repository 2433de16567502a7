package dev.idgen.internal.machineid;

import dev.idgen.store.kubernetes.KubernetesStores;
import dev.idgen.store.kubernetes.internal.ApiServer;
import io.kubernetes.client.openapi.ApiClient;
import java.util.List;
import java.util.Optional;

/**
 * Leases from the API server, through the application's Kubernetes client. That may be a bean of a
 * parent context, where Spring Cloud's bootstrap phase creates it.
 */
final class KubernetesStoreProvider implements StoreProvider {
  private static final String CLIENT = "io.kubernetes.client.openapi.ApiClient";

  @Override
  public List<String> clientTypes() {
    return List.of(CLIENT);
  }

  @Override
  public StoreChoice open(StoreContext application) {
    StoreContext context = application.nearestWith(CLIENT);
    String bean =
        context.client(
            this,
            "In a cluster, spring-cloud-kubernetes-client-autoconfig provides one. If the"
                + " application uses fabric8, add io.kubernetes:client-java instead, and declare"
                + " ClientBuilder.cluster().build() as a bean");
    return StoreChoice.through(
        bean,
        KubernetesStores.leases(
            context.beans().get(bean, ApiClient.class),
            podNamespace(context),
            context.namespace()));
  }

  /** Asks the API server whether a StatefulSet owns a pod. It is empty if that is not known. */
  static Optional<Boolean> isInStatefulSet(StoreContext application, String podName) {
    StoreContext context = application.nearestWith(CLIENT);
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
