package dev.idgen.store.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonParser;
import dev.idgen.lease.LeaseStore;
import dev.idgen.servers.ApiServerProxy;
import dev.idgen.servers.ControlPlane;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.store.LeaseStoreContract;
import io.kubernetes.client.openapi.ApiClient;
import io.kubernetes.client.util.Config;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A real control plane, with only the permissions that the sample's manifest grants. */
class KubernetesStoresTest extends LeaseStoreContract {
  private static final String LEASES = "/apis/coordination.k8s.io/v1/namespaces/default/leases";

  private ControlPlane cluster;
  private ApiClient client;

  @Override
  protected void startServer() throws Exception {
    cluster = closing(new ControlPlane());
    cluster.apply(Path.of("../sample-app/k8s/lease-rbac.yaml"));
    client = Config.fromConfig(cluster.kubeconfig(cluster.tokenOf("idgen")).toString());
  }

  @Override
  protected LeaseStore connect(String namespace) {
    return KubernetesStores.leases(client, "default", namespace);
  }

  @Override
  protected String stored(String namespace, String key) {
    return JsonParser.parseString(
            cluster.send("GET", LEASES + "/idgen-" + namespace + "-" + key, "").body())
        .getAsJsonObject()
        .getAsJsonObject("metadata")
        .getAsJsonObject("annotations")
        .get("idgen.dev/record")
        .getAsString();
  }

  private static LeaseStore through(ApiServerProxy proxy, String namespace) {
    return KubernetesStores.leases(new ApiClient().setBasePath(proxy.url()), "default", namespace);
  }

  @Test
  void fieldsThatTheClientDoesNotKnowAreAcceptedAndWrittenBack() throws Exception {
    try (ApiServerProxy proxy = new ApiServerProxy(cluster)) {
      proxy.actAsALaterRelease();
      LeaseStore store = through(proxy, "later");

      assertThat(store.compareAndSet("1", null, "a")).isTrue();
      assertThat(store.compareAndSet("1", "a", "b")).isTrue();
      assertThat(proxy.forwardedBodies()).last().asString().contains(ApiServerProxy.UNKNOWN_FIELD);
      assertThat(store.list()).isEqualTo(Map.of("1", "b"));
    }
  }

  @Test
  void startupWaitsAsLongAsRetryAfterSays() throws Exception {
    try (ApiServerProxy proxy = new ApiServerProxy(cluster)) {
      proxy.throttleFor(4);
      try (SnowflakeGenerator generator =
          SnowflakeGenerator.builder().store(through(proxy, "busy")).build()) {
        assertThat(generator.nextId()).isPositive();
      }
      assertThat(proxy.rejected()).isEqualTo(1);
    }
  }

  @Test
  void aRetryAfterThatIsTooLongToWaitForIsReportedInTheServersWords() throws Exception {
    try (ApiServerProxy proxy = new ApiServerProxy(cluster)) {
      proxy.throttleFor(3_600);
      assertThatThrownBy(() -> through(proxy, "overloaded").read("1"))
          .hasMessageContainingAll("429", "Too many requests");
    }
  }

  @Test
  void listsMoreRecordsThanOnePageHolds() throws Exception {
    IntStream.range(0, 260)
        .parallel()
        .forEach(
            key ->
                cluster.send(
                    "POST",
                    LEASES,
                    "{metadata: {name: idgen-many-%d, labels: {idgen.dev/namespace: many}, annotations: {idgen.dev/record: a}}}"
                        .formatted(key)));
    assertThat(connect("many").list()).hasSize(260).containsEntry("99", "a");
  }

  @Test
  void aKubernetesNamespaceThatDoesNotExistIsNamed() throws Exception {
    ApiClient admin = Config.fromConfig(cluster.kubeconfig("admin-token").toString());
    assertThatThrownBy(
            () -> KubernetesStores.leases(admin, "typo", "default").compareAndSet("1", null, "a"))
        .hasMessageContaining("namespaces \"typo\" not found");
  }
}
