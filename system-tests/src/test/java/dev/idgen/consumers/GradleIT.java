package dev.idgen.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.manual.Manual;
import dev.idgen.servers.Http;
import dev.idgen.servers.Programs;
import dev.idgen.servers.QuickStart;
import dev.idgen.servers.Server;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.SpringBootVersion;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.json.JsonMapper;

/** Builds src/gradle with the README's snippet, on the lowest and the highest Spring Boot. */
@Execution(ExecutionMode.CONCURRENT)
class GradleIT {
  private static final Map<String, String> BOOT =
      Map.of("lowest", "3.5.0", "highest", SpringBootVersion.getVersion());

  @TempDir static Path repository;
  @TempDir static Path project;

  @BeforeAll
  static void build() throws IOException {
    ProcessBuilder gradle =
        new ProcessBuilder(
            Programs.find("gradle", "conda-forge's gradle"),
            "--no-daemon",
            "-Dorg.gradle.jvmargs=-Xmx512m " + String.join(" ", QuickStart.OPTIONS),
            "-Dmaven.repo.local=" + repository,
            "-PidgenVersion=" + StagingRepository.VERSION,
            "classPath");
    StagingRepository.create(repository);
    FileSystemUtils.copyRecursively(Path.of("src/gradle"), project);
    for (Map.Entry<String, String> app : BOOT.entrySet()) {
      FileSystemUtils.copyRecursively(project.resolve("app"), project.resolve(app.getKey()));
      Files.writeString(
          project.resolve(app.getKey()).resolve("build.gradle"),
          Manual.block("../README.md", "mavenLocal"),
          StandardOpenOption.APPEND);
      gradle.command().add("-P" + app.getKey() + "=" + app.getValue());
    }
    gradle.environment().put("JAVA_HOME", System.getProperty("java.home"));
    gradle.environment().put("GRADLE_OPTS", String.join(" ", QuickStart.OPTIONS));
    System.out.println(Programs.run(gradle.directory(project.toFile())));
  }

  @Test
  void aJarOfEntitiesBringsOnlyTheMappingAndTheCore() throws IOException {
    assertThat(jarsOf("domain"))
        .map(jar -> jar.replace("-" + StagingRepository.VERSION + ".jar", ""))
        .containsExactlyInAnyOrder("idgen-mapping", "idgen-core");
  }

  @ParameterizedTest
  @ValueSource(strings = {"lowest", "highest"})
  void anApplicationKeepsItsSpringBootAndServesThatJarsEntity(String name) throws IOException {
    assertThat(jarsOf(name))
        .filteredOn(jar -> jar.startsWith("spring-boot"))
        .anyMatch(jar -> jar.startsWith("spring-boot-actuator"))
        .allMatch(jar -> jar.endsWith("-" + BOOT.get(name) + ".jar"));

    try (Server app = shop(classPathOf(name))) {
      app.start();
      String orders = "http://127.0.0.1:" + app.port + "/orders";
      String created = Http.post(orders, "").body();
      assertThat(created).as(app::log).matches("\\{\"id\":\"\\d{18,}\"}");
      String id = JsonMapper.shared().readTree(created).get("id").stringValue();
      assertThat(Http.get(orders + "/" + id).body()).isEqualTo(created);
    }
  }

  private static Server shop(String classPath) {
    return new Server() {
      @Override
      protected List<String> command() {
        List<String> command = new ArrayList<>(List.of(Programs.java()));
        command.addAll(QuickStart.OPTIONS);
        command.addAll(List.of("-cp", classPath, "com.example.Shop"));
        command.addAll(List.of("--server.address=127.0.0.1", "--server.port=" + port));
        return command;
      }

      @Override
      protected boolean isReady() {
        return log().contains("Started Shop");
      }
    };
  }

  private static String classPathOf(String name) throws IOException {
    return Files.readString(project.resolve(name).resolve("classpath"));
  }

  private static Stream<String> jarsOf(String name) throws IOException {
    return Stream.of(classPathOf(name).split(File.pathSeparator, -1))
        .map(entry -> new File(entry).getName());
  }
}
