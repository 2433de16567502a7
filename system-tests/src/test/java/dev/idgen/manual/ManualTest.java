package dev.idgen.manual;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What the manual shows is what the product does. */
class ManualTest {
  private static final String IMPORTS =
      Stream.of(
              "java.io",
              "java.nio.file",
              "java.time",
              "java.util",
              "jakarta.persistence",
              "dev.idgen",
              "dev.idgen.annotation",
              "dev.idgen.decode",
              "dev.idgen.lease",
              "dev.idgen.publicid",
              "dev.idgen.range",
              "dev.idgen.series",
              "dev.idgen.snowflake",
              "dev.idgen.store.etcd",
              "dev.idgen.store.file",
              "dev.idgen.store.jdbc",
              "dev.idgen.store.kubernetes",
              "dev.idgen.store.redis",
              "dev.idgen.store.zookeeper",
              "dev.idgen.typeid",
              "dev.idgen.ulid",
              "dev.idgen.uuid",
              "io.kubernetes.client.util",
              "io.lettuce.core",
              "io.lettuce.core.cluster",
              "org.postgresql.ds",
              "org.springframework.boot.test.context",
              "org.springframework.context.annotation",
              "org.springframework.data.jpa.repository",
              "org.springframework.stereotype",
              "org.springframework.web.bind.annotation")
          .map(name -> "import " + name + ".*;")
          .collect(
              Collectors.joining(
                  "",
                  "import io.kubernetes.client.openapi.ApiClient; import"
                      + " redis.clients.jedis.JedisPool;",
                  ""));

  @TempDir Path directory;

  static List<Path> pages() throws IOException {
    return Manual.pages();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyJavaSnippetCompiles(Path page) throws IOException {
    for (Manual.Block block : Manual.blocks(Manual.read(page))) {
      if (block.language().equals("java")) {
        Matcher type =
            Pattern.compile("(?:class|record|interface) ([A-Z]\\w+)").matcher(block.text());
        String name = type.find() ? type.group(1) : "Statements";
        String source =
            name.equals("Statements")
                ? "class Statements { void run() { " + block.text() + " } }"
                : block.text();
        Manual.compile(name, source.contains("import ") ? source : IMPORTS + source, directory);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyLinkLeadsToAFileAndAHeading(Path page) {
    assertThat(matches("]\\((?!https?:)([^)]+)\\)", Manual.read(page)))
        .allSatisfy(
            link -> {
              String[] parts = link.split("#", -1);
              Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
              assertThat(target).exists();
              if (parts.length > 1) {
                assertThat(
                        matches("(?m)^#+ (.*)", Manual.read(target))
                            .map(
                                heading ->
                                    heading
                                        .toLowerCase(Locale.ROOT)
                                        .replaceAll("[^\\w -]", "")
                                        .replace(' ', '-')))
                    .contains(parts[1]);
              }
            });
  }

  @Test
  void theReadmesDependencyIsTheOneThatTheConsumersUse() {
    assertThat(Manual.read(Path.of("src/consumers/pom.xml")))
        .containsIgnoringWhitespaces(Manual.block("../README.md", "<dependency>"));
  }

  @Test
  void theTableOfPropertiesIsTheMetadata() throws IOException {
    Map<String, String> defaults = new TreeMap<>();
    for (var metadata :
        Collections.list(
            getClass()
                .getClassLoader()
                .getResources("META-INF/spring-configuration-metadata.json"))) {
      try (var json = metadata.openStream()) {
        for (JsonNode property : JsonMapper.shared().readTree(json).path("properties")) {
          if (property.get("name").asString().startsWith("idgen.")) {
            assertThat(property.path("description").asString(""))
                .as(property.toString())
                .isNotBlank();
            defaults.put(
                property.get("name").asString(), property.path("defaultValue").asString(""));
          }
        }
      }
    }
    assertThat(
            Pattern.compile("(?m)^\\| `(idgen[^`]+)` \\| (?:`([^`]*)`)?")
                .matcher(Manual.page("configuration.md"))
                .results()
                .collect(
                    Collectors.toMap(
                        row -> row.group(1), row -> requireNonNullElse(row.group(2), ""))))
        .isNotEmpty()
        .containsExactlyInAnyOrderEntriesOf(defaults);
  }

  @Test
  void theTableOfFaultsNamesRealTests() {
    assertThat(matches("`(\\w+(?:Test|IT)\\.\\w+)`", Manual.page("../CONTRIBUTING.md")))
        .isNotEmpty()
        .allSatisfy(
            test -> {
              String[] parts = test.split("\\.", -1);
              try (Stream<Path> files =
                  Files.find(Manual.ROOT, 9, (file, unused) -> file.endsWith(parts[0] + ".java"))) {
                assertThat(files.findFirst().orElseThrow())
                    .content()
                    .contains("void " + parts[1] + "(");
              }
            });
  }

  private static Stream<String> matches(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1));
  }
}
