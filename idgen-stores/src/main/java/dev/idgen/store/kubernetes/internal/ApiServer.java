package dev.idgen.store.kubernetes.internal;

import static java.util.Objects.requireNonNull;

import dev.idgen.IdUnavailableException;
import io.kubernetes.client.common.KubernetesListObject;
import io.kubernetes.client.common.KubernetesObject;
import io.kubernetes.client.openapi.ApiClient;
import io.kubernetes.client.openapi.auth.ApiKeyAuth;
import io.kubernetes.client.openapi.models.V1Pod;
import io.kubernetes.client.openapi.models.V1PodList;
import io.kubernetes.client.util.generic.GenericKubernetesApi;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import okhttp3.ConnectionPool;
import okhttp3.Protocol;

/**
 * This pod's namespace on the API server. It uses a copy of the application's client, which has no
 * read timeout, and the generic API, whose signatures are the same in every version of the client.
 */
public final class ApiServer {
  private static final System.Logger LOG = System.getLogger("dev.idgen.lease");
  private static final Path NAMESPACE_FILE =
      Path.of("/var/run/secrets/kubernetes.io/serviceaccount/namespace");

  private final ApiClient client;
  private final String named;

  public ApiServer(ApiClient application, String named) {
    // Under HTTP/1.1 a call that times out takes its dead connection with it.
    client =
        new ApiClient()
            .setBasePath(application.getBasePath())
            .setHttpClient(
                application
                    .getHttpClient()
                    .newBuilder()
                    .callTimeout(Duration.ofSeconds(2))
                    .protocols(List.of(Protocol.HTTP_1_1))
                    .connectionPool(new ConnectionPool())
                    .build());
    if (application.getAuthentication("BearerToken") instanceof ApiKeyAuth token) {
      client.setApiKey(token.getApiKey());
      client.setApiKeyPrefix(token.getApiKeyPrefix());
    }
    this.named = named;
  }

  /** Asks who owns a pod. The right to ask is optional, so a failure is no error. */
  public Optional<Boolean> isInStatefulSet(String podName) {
    try {
      V1Pod pod =
          api(V1Pod.class, V1PodList.class, "", "pods")
              .get(namespace(), podName)
              .throwsApiException()
              .getObject();
      var owners = requireNonNull(pod.getMetadata()).getOwnerReferences();
      return Optional.of(
          owners != null
              && owners.stream().anyMatch(owner -> "StatefulSet".equals(owner.getKind())));
    } catch (Exception e) {
      LOG.log(System.Logger.Level.DEBUG, "Could not read this pod from the API server", e);
      return Optional.empty();
    } finally {
      disconnect();
    }
  }

  public String namespace() throws IOException {
    if (named.isBlank() && !Files.exists(NAMESPACE_FILE)) {
      throw new IdUnavailableException(
          "This pod's Kubernetes namespace is not known.",
          "Set POD_NAMESPACE or spring.cloud.kubernetes.client.namespace.");
    }
    return (named.isBlank() ? Files.readString(NAMESPACE_FILE) : named).strip();
  }

  public <T extends KubernetesObject, L extends KubernetesListObject>
      GenericKubernetesApi<T, L> api(
          Class<T> type, Class<L> listType, String group, String plural) {
    return new GenericKubernetesApi<>(type, listType, group, "v1", plural, client);
  }

  public void disconnect() {
    client.getHttpClient().connectionPool().evictAll();
  }
}
