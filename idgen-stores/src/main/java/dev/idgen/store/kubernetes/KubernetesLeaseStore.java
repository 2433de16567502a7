package dev.idgen.store.kubernetes;

import static java.util.Objects.requireNonNull;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdUnavailableException;
import dev.idgen.internal.Messages;
import dev.idgen.lease.LeaseStore;
import dev.idgen.store.kubernetes.internal.ApiServer;
import io.kubernetes.client.common.KubernetesType;
import io.kubernetes.client.openapi.models.V1Lease;
import io.kubernetes.client.openapi.models.V1LeaseList;
import io.kubernetes.client.openapi.models.V1ObjectMeta;
import io.kubernetes.client.util.generic.GenericKubernetesApi;
import io.kubernetes.client.util.generic.KubernetesApiResponse;
import io.kubernetes.client.util.generic.options.ListOptions;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One Lease object for each record, with the value in an annotation. An update carries the version
 * and the UID that were read, so it fails on an object that was changed or deleted.
 */
final class KubernetesLeaseStore implements LeaseStore {
  private static final String NAMESPACE_LABEL = "idgen.dev/namespace";
  private static final String VALUE = "idgen.dev/record";
  private static final int FORBIDDEN = 403;
  private static final int NOT_FOUND = 404;
  private static final int CONFLICT = 409;

  private final ApiServer server;
  private final GenericKubernetesApi<V1Lease, V1LeaseList> leases;
  private final String namespace;
  private final String prefix;

  KubernetesLeaseStore(ApiServer server, String namespace) {
    if (!namespace.matches("[a-z0-9]([a-z0-9-]*[a-z0-9])?")) {
      throw new IdConfigurationException(
          "The namespace is "
              + Messages.quote(namespace)
              + ", but Kubernetes allows only letters, digits and inner hyphens.",
          "Change idgen.lease.namespace.");
    }
    this.server = server;
    this.leases = server.api(V1Lease.class, V1LeaseList.class, "coordination.k8s.io", "leases");
    this.namespace = namespace;
    this.prefix = "idgen-" + namespace + "-";
  }

  @Override
  public String name() {
    return "kubernetes";
  }

  @Override
  public Map<String, String> list() throws IOException {
    ListOptions options = new ListOptions();
    options.setLabelSelector(NAMESPACE_LABEL + "=" + namespace);
    Map<String, String> records = new HashMap<>();
    for (V1Lease lease : bodyOf(leases.list(server.namespace(), options)).getItems()) {
      records.put(
          requireNonNull(metadataOf(lease).getName()).replaceFirst("^" + prefix, ""),
          valueOf(lease));
    }
    return records;
  }

  @Override
  public @Nullable String read(String key) throws IOException {
    V1Lease lease = get(key);
    return lease == null ? null : valueOf(lease);
  }

  @Override
  public boolean compareAndSet(String key, @Nullable String expected, String value)
      throws IOException {
    V1Lease lease =
        expected == null
            ? new V1Lease()
                .apiVersion("coordination.k8s.io/v1")
                .kind("Lease")
                .metadata(
                    new V1ObjectMeta()
                        .name(prefix + key)
                        .namespace(server.namespace())
                        .putLabelsItem(NAMESPACE_LABEL, namespace))
            : get(key);
    if (lease == null || (expected != null && !expected.equals(valueOf(lease)))) {
      return false;
    }
    metadataOf(lease).putAnnotationsItem(VALUE, value);
    KubernetesApiResponse<V1Lease> response =
        expected == null ? leases.create(lease) : leases.update(lease);
    return response.getHttpStatusCode() != CONFLICT && value.equals(valueOf(bodyOf(response)));
  }

  @Override
  public void disconnect() {
    server.disconnect();
  }

  private @Nullable V1Lease get(String key) throws IOException {
    KubernetesApiResponse<V1Lease> response = leases.get(server.namespace(), prefix + key);
    return response.getHttpStatusCode() == NOT_FOUND ? null : bodyOf(response);
  }

  private static V1ObjectMeta metadataOf(V1Lease lease) {
    return requireNonNull(lease.getMetadata());
  }

  private static String valueOf(V1Lease lease) {
    Map<String, String> annotations = metadataOf(lease).getAnnotations();
    return annotations == null ? "" : annotations.getOrDefault(VALUE, "");
  }

  private static <T extends KubernetesType> T bodyOf(KubernetesApiResponse<T> response)
      throws IOException {
    if (response.isSuccess()) {
      return response.getObject();
    }
    String answer =
        "The API server answered "
            + response.getHttpStatusCode()
            + ": "
            + (response.getStatus() == null ? "" : response.getStatus().getMessage());
    if (response.getHttpStatusCode() == FORBIDDEN) {
      throw new IdUnavailableException(
          answer + ".",
          "Let the pod's service account get, list, create and update leases in"
              + " coordination.k8s.io, or name another store with idgen.lease.store.",
          new IOException(answer));
    }
    throw new IOException(answer);
  }
}
