package dev.idgen.internal.machineid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.idgen.autoconfigure.Contexts;
import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import dev.idgen.servers.ApiServerProxy;
import dev.idgen.servers.ControlPlane;
import dev.idgen.servers.Postgres;
import dev.idgen.snowflake.SnowflakeGenerator;
import io.kubernetes.client.openapi.ApiClient;
import io.kubernetes.client.util.Config;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A real control plane, with the sample's manifests and no more permissions than they grant. */
class KubernetesTest {
  @AutoClose private static ControlPlane cluster;
  private static ApiClient client;

  @BeforeAll
  static void start() throws Exception {
    cluster = new ControlPlane();
    for (String manifest : List.of("lease-rbac", "statefulset", "deployment")) {
      cluster.apply(Path.of("../sample-app/k8s", manifest + ".yaml"));
    }
    client = clientWith(cluster.tokenOf("idgen"));
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> get("/api/v1/namespaces/default/pods").get("items").size() == 6);
  }

  private static ApiClient clientWith(String token) throws IOException {
    return Config.fromConfig(cluster.kubeconfig(token).toString());
  }

  private static JsonNode get(String path) {
    return JsonMapper.shared().readTree(cluster.send("GET", path, "").body());
  }

  private static ApplicationContextRunner pod(String name) {
    return new ApplicationContextRunner()
        .withConfiguration(AutoConfigurations.of(IdgenAutoConfiguration.class))
        .withPropertyValues(
            "spring.main.cloud-platform=kubernetes", "POD_NAMESPACE=default", "HOSTNAME=" + name);
  }

  private static ApplicationContextRunner pod(String name, ApiClient with) {
    return pod(name).withBean(ApiClient.class, () -> with);
  }

  private static void assertFails(ApplicationContextRunner pod, String... words) {
    Contexts.assertRefused(pod.withBean(Contexts.User.class), words);
  }

  @Test
  void theApiServerConfirmsTheOrdinalOfARealStatefulSetsPod() throws Exception {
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
  void aPodWithAFieldThatTheClientDoesNotKnowStillHasItsOrdinal() throws Exception {
    try (ApiServerProxy proxy = new ApiServerProxy(cluster)) {
      proxy.actAsALaterRelease();
      pod("orders-2", new ApiClient().setBasePath(proxy.url()))
          .withPropertyValues("idgen.lease.store=none")
          .run(context -> assertThat(Contexts.status(context).machineId()).isEqualTo(2));
    }
  }

  @Test
  void aClientInTheBootstrapContextConfirmsAnOrdinal() throws Exception {
    ApiClient admin = clientWith("admin-token");
    new ApplicationContextRunner()
        .withBean(ApiClient.class, () -> admin)
        .run(
            bootstrap ->
                pod("orders-2")
                    .withParent(bootstrap)
                    .run(
                        context ->
                            assertThat(Contexts.status(context))
                                .extracting("machineId", "leased")
                                .containsExactly(2, false)));
  }

  /** Under auto it is not used for leases, for which the pod may lack permission. */
  @Test
  void aClientInTheBootstrapContextLeasesWhenTheStoreIsNamed() {
    new ApplicationContextRunner()
        .withBean(ApiClient.class, () -> client)
        .run(
            bootstrap -> {
              ApplicationContextRunner pod = pod("shop").withParent(bootstrap);
              assertFails(pod, "idgen.lease.store=kubernetes");
              pod.withPropertyValues("idgen.lease.store=kubernetes")
                  .run(
                      context ->
                          assertThat(Contexts.status(context).store()).isEqualTo("kubernetes"));
            });
  }

  @Test
  void withoutTheOfficialClientTheRemedyAlsoSuitsFabric8() {
    assertFails(
        pod("shop")
            .withClassLoader(new FilteredClassLoader(ApiClient.class))
            .withPropertyValues("idgen.lease.store=kubernetes"),
        "fabric8",
        "io.kubernetes:client-java",
        "ClientBuilder.cluster().build()");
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
  void aFleetOnKubernetesDoesNotMoveToANewDatabaseByItself() throws Exception {
    String namespace = "idgen.lease.namespace=growing";
    pod("shop", client)
        .withPropertyValues(namespace)
        .run(context -> assertThat(Contexts.status(context).store()).isEqualTo("kubernetes"));

    try (Postgres postgres = Postgres.started()) {
      AutoConfigurations database = AutoConfigurations.of(DataSourceAutoConfiguration.class);
      String url = "spring.datasource.url=" + postgres.url();
      assertFails(
          pod("shop", client).withConfiguration(database).withPropertyValues(namespace, url),
          "idgen.lease.store=kubernetes");
      pod("without-lease-rights", clientWith(cluster.tokenOf("default")))
          .withConfiguration(database)
          .withPropertyValues(namespace, url)
          .run(context -> assertThat(Contexts.status(context).store()).isEqualTo("jdbc"));
    }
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
