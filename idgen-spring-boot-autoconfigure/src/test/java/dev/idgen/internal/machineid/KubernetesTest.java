package dev.idgen.internal.machineid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import dev.idgen.lease.LeaseStore;
import dev.idgen.servers.ControlPlane;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.store.LeaseStoreContract;
import dev.idgen.store.kubernetes.KubernetesStores;
import io.kubernetes.client.openapi.ApiClient;
import io.kubernetes.client.util.Config;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A real control plane, with the sample's manifests and no more rights than they grant. */
class KubernetesTest extends LeaseStoreContract {
  private ControlPlane cluster;
  private ApiClient client;

  @Override
  protected void startServer() throws Exception {
    cluster = closing(new ControlPlane());
    for (String manifest : List.of("lease-rbac", "statefulset", "deployment")) {
      cluster.apply(Path.of("../sample-app/k8s", manifest + ".yaml"));
    }
    client = clientWith(cluster.tokenOf("idgen"));
  }

  private ApiClient clientWith(String token) throws IOException {
    return Config.fromConfig(cluster.kubeconfig(token).toString());
  }

  private JsonNode get(String path) {
    return JsonMapper.shared().readTree(cluster.send("GET", path, "").body());
  }

  @Override
  protected LeaseStore connect(String namespace) {
    return KubernetesStores.leases(client, "default", namespace);
  }

  @Override
  protected String stored(String namespace, String key) {
    return get("/apis/coordination.k8s.io/v1/namespaces/default/leases/idgen-"
            + namespace
            + "-"
            + key)
        .at("/metadata/annotations/idgen.dev~1record")
        .stringValue();
  }

  private ApplicationContextRunner pod(String name, ApiClient with) {
    return new ApplicationContextRunner()
        .withConfiguration(AutoConfigurations.of(IdgenAutoConfiguration.class))
        .withBean(ApiClient.class, () -> with)
        .withPropertyValues(
            "spring.main.cloud-platform=kubernetes", "POD_NAMESPACE=default", "HOSTNAME=" + name);
  }

  @Test
  void theApiServerConfirmsTheOrdinalOfARealStatefulSetsPod() throws Exception {
    await().until(() -> get("/api/v1/namespaces/default/pods").get("items").size() == 6);
    assertThat(
            get("/api/v1/namespaces/default/pods/orders-2")
                .at("/metadata/labels/apps.kubernetes.io~1pod-index")
                .stringValue())
        .isEqualTo("2");
    ApiClient admin = clientWith("admin-token");
    pod("orders-2", admin)
        .withPropertyValues("idgen.lease.store=none")
        .run(
            context ->
                assertThat(context.getBean(SnowflakeGenerator.class).status().machineId())
                    .isEqualTo(2));

    cluster.send(
        "POST",
        "/api/v1/namespaces/default/pods",
        "{metadata: {name: shop-7}, spec: {containers: [{name: app, image: app}]}}");
    pod("shop-7", admin)
        .withPropertyValues("idgen.machine-id.source=statefulset")
        .run(
            context ->
                assertThatThrownBy(() -> context.getBean(SnowflakeGenerator.class))
                    .hasMessageContaining("'shop-7' is not a StatefulSet's pod"));
  }

  @Test
  void withNoRightToReadPodsTheNameIsPreferredWithALeaseBehindIt() {
    pod("orders-1", client)
        .run(
            context ->
                assertThat(context.getBean(SnowflakeGenerator.class).status())
                    .extracting("machineId", "leased", "store")
                    .containsExactly(1, true, "kubernetes"));
  }

  @Test
  void withNoRightToLeasesTheStartSaysWhichRightsToGrant() throws Exception {
    pod("shop", clientWith(cluster.tokenOf("default")))
        .run(
            context ->
                assertThatThrownBy(() -> context.getBean(SnowflakeGenerator.class))
                    .hasMessageContaining("get, list, create and update leases"));
  }
}
