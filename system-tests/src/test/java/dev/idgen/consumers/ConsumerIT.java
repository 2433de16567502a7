package dev.idgen.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.servers.Http;
import dev.idgen.servers.Mongo;
import dev.idgen.servers.Programs;
import dev.idgen.servers.Redis;
import dev.idgen.servers.Server;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Builds src/consumers outside the checkout against the installed jars, on each Boot and Java. */
@Execution(ExecutionMode.CONCURRENT)
class ConsumerIT {
  private static final String REPOSITORY = System.getProperty("maven.repo.local");

  /** What a user changes between the two lines of Boot, none of which is idgen's. */
  private static final Map<String, String> TO_BOOT_3 =
      Map.of(
          "<version>4.2.0<",
          "<version>3.5.16<",
          "boot.data.jpa.test.autoconfigure",
          "boot.test.autoconfigure.orm.jpa",
          "boot.data.jdbc.test.autoconfigure",
          "boot.test.autoconfigure.data.jdbc",
          "boot.data.mongodb.test.autoconfigure",
          "boot.test.autoconfigure.data.mongo",
          "boot.data.r2dbc.test.autoconfigure",
          "boot.test.autoconfigure.data.r2dbc",
          "boot.r2dbc.autoconfigure",
          "boot.autoconfigure.r2dbc",
          "boot.data.redis.test.autoconfigure",
          "boot.test.autoconfigure.data.redis",
          "boot.jdbc.test.autoconfigure",
          "boot.test.autoconfigure.jdbc",
          "boot.webmvc.test.autoconfigure",
          "boot.test.autoconfigure.web.servlet",
          "boot.webflux.test.autoconfigure",
          "boot.test.autoconfigure.web.reactive");

  @TempDir Path project;

  @ParameterizedTest
  @ValueSource(strings = {"boot4", "boot3"})
  void theApplicationsPassTheirTestsAndServeAfterAotProcessing(String line) throws IOException {
    copyProject(line.equals("boot3") ? TO_BOOT_3 : Map.of());
    String ownJava = System.getProperty("java.home");

    maven(ownJava, "-P" + line, "-pl", "shop", "package");
    assertThat(textOf(project.resolve("shop/target/spring-aot/main/resources")))
        .contains("dev.idgen.internal.persistence.hibernate.HibernateIdGenerator");
    serve(ownJava, false);

    try (Redis redis = Redis.started();
        Mongo mongo = new Mongo()) {
      String[] servers = {"-Dtest.redis.port=" + redis.port, "-Dtest.mongo.url=" + mongo.url()};
      maven(ownJava, "-P" + line, servers[0], servers[1], "-pl", "reactive", "test");
      String java25 = Programs.java25Home();
      maven(
          java25,
          "-P" + line,
          servers[0],
          servers[1],
          "-Dspring.threads.virtual.enabled=true",
          "surefire:test");
      serve(java25, true);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "idgen-core, dev.idgen.core, SnowflakeGenerator",
    "idgen-spring-boot-autoconfigure, dev.idgen.spring, SnowflakeId"
  })
  void theJarsHaveSourcesJavadocAndModuleNames(String artifact, String module, String type)
      throws IOException {
    String stem = Path.of("..", artifact, "target", artifact + "-0.2.0").toString();
    try (JarFile classes = new JarFile(stem + ".jar");
        JarFile sources = new JarFile(stem + "-sources.jar");
        JarFile javadoc = new JarFile(stem + "-javadoc.jar")) {
      assertThat(classes.getManifest().getMainAttributes().getValue("Automatic-Module-Name"))
          .isEqualTo(module);
      assertThat(sources.stream())
          .anyMatch(entry -> entry.getName().endsWith("/" + type + ".java"));
      assertThat(javadoc.stream())
          .anyMatch(entry -> entry.getName().endsWith("/" + type + ".html"))
          .noneMatch(entry -> entry.getName().contains("/internal/"));
    }
  }

  private void copyProject(Map<String, String> changes) throws IOException {
    Path source = Path.of("src/consumers");
    for (Path file : filesIn(source)) {
      String text = Files.readString(file);
      for (Map.Entry<String, String> change : changes.entrySet()) {
        text = text.replace(change.getKey(), change.getValue());
      }
      Path copy = project.resolve(source.relativize(file));
      Files.createDirectories(copy.getParent());
      Files.writeString(copy, text);
    }
    Files.copy(
        Path.of("../.mvn/jvm.config"),
        Files.createDirectory(project.resolve(".mvn")).resolve("jvm.config"));
  }

  private void maven(String javaHome, String... arguments) {
    String quick = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";
    ProcessBuilder maven =
        new ProcessBuilder(
            Path.of(System.getProperty("maven.home"), "bin/mvn").toString(),
            "-B",
            "-ntp",
            "-Dmaven.repo.local=" + REPOSITORY,
            "-Derrorprone.version=" + System.getProperty("errorprone.version"),
            "-DargLine=" + quick);
    maven.command().addAll(List.of(arguments));
    maven.environment().putAll(Map.of("JAVA_HOME", javaHome, "MAVEN_OPTS", quick));
    maven.environment().remove("MAVEN_PROJECTBASEDIR");

    assertThat(Programs.run(maven.directory(project.toFile())))
        .containsPattern("Tests run: [1-9]\\d*, Failures: 0, Errors: 0, Skipped: 0\\R");
  }

  private void serve(String javaHome, boolean virtualThreads) {
    try (Server app =
        new Server() {
          @Override
          protected List<String> command() {
            return List.of(
                javaHome + "/bin/java",
                "-XX:TieredStopAtLevel=1",
                "-Dspring.aot.enabled=" + !virtualThreads,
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

  private static String textOf(Path directory) throws IOException {
    StringBuilder text = new StringBuilder();
    for (Path file : filesIn(directory)) {
      text.append(Files.readString(file));
    }
    return text.toString();
  }

  private static List<Path> filesIn(Path directory) throws IOException {
    try (Stream<Path> all = Files.walk(directory)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }
}
