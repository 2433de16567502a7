package dev.idgen.consumers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import dev.idgen.servers.Http;
import dev.idgen.servers.Server;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs the shop's executable jar, and checks what it serves. */
final class PackagedShop {
  private static final Pattern UNUSED_DATA_LAYERS =
      Pattern.compile(
          " (org.apache.ibatis|org.mybatis|com.baomidou|io.r2dbc|dev.idgen.store.r2dbc"
              + "|dev.idgen.internal.persistence.(mybatis|data.R2dbc|data.Reactive))");

  private PackagedShop() {}

  static void servesAfterAotProcessing(Maven build) throws IOException {
    assertThat(Consumer.textOf(build.project().resolve("shop/target/spring-aot/main/resources")))
        .contains(
            "dev.idgen.internal.persistence.hibernate.HibernateIdGenerator",
            "Jackson2Wrappers$KeyReader",
            "Jackson2PublicIds$Writer");
    serve(build.project(), build.javaHome(), false);
  }

  static void servesOnVirtualThreads(Maven build) {
    serve(build.project(), build.javaHome(), true);
  }

  private static void serve(Path project, String javaHome, boolean virtualThreads) {
    try (Server app =
        new Server() {
          @Override
          protected List<String> command() {
            return List.of(
                javaHome + "/bin/java",
                "-XX:TieredStopAtLevel=1",
                "-Dspring.aot.enabled=" + !virtualThreads,
                "-Xlog:class+load:file=" + project.resolve("classes.log"),
                "-jar",
                project.resolve("shop/target/shop-1.jar").toString(),
                "--idgen.public-id.keys=AAECAwQFBgcICQoLDA0ODw==",
                "--server.address=127.0.0.1",
                "--server.port=" + port,
                "--spring.threads.virtual.enabled=" + virtualThreads);
          }

          @Override
          protected boolean isReady() {
            return log().contains("Started ShopApplication");
          }
        }) {
      app.start();
      assertThat(contentOf(project.resolve("classes.log").toFile()).lines())
          .as("the loaded classes of an application without R2DBC and MyBatis")
          .anyMatch(line -> line.contains("HibernateIdGenerator"))
          .noneMatch(UNUSED_DATA_LAYERS.asPredicate());
      assertThat(app.log().contains("AOT-processed")).isNotEqualTo(virtualThreads);
      check("http://127.0.0.1:" + app.port, virtualThreads);
    }
  }

  private static void check(String url, boolean virtualThreads) {
    JsonNode purchase = json(Http.post(url + "/purchases", ""));
    JsonNode decoded = json(Http.get(url + "/actuator/idgen/" + purchase.get("id").stringValue()));
    JsonNode api = json(Http.get(url + "/v3/api-docs"));

    assertThat(purchase.get("quantity").isNumber()).isTrue();
    assertThat(decoded.get("machineId"))
        .isEqualTo(
            json(Http.get(url + "/actuator/health")).at("/components/idgen/details/machineId"));
    assertThat(Http.get(url + "/actuator/idgen/1?scheme=none").statusCode()).isEqualTo(400);
    assertThat(Http.get(url + "/thread").body().startsWith("VirtualThread"))
        .isEqualTo(virtualThreads);
    assertThat(
            Stream.of(
                    "Purchase/properties/id",
                    "Links/properties/ids/items",
                    "Links/properties/link",
                    "Purchase/properties/quantity")
                .map(schema -> api.at("/components/schemas/" + schema + "/type").asString()))
        .containsExactly("string", "string", "string", "integer");
    assertThat(api.at("/paths/~1links~1{id}/get/parameters/0/schema/type").asString())
        .isEqualTo("string");
  }

  private static JsonNode json(HttpResponse<String> response) {
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return JsonMapper.shared().readTree(response.body());
  }
}
