package dev.idgen.consumers;

import static dev.idgen.consumers.StagingRepository.jarOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.jar.JarFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PublishedJarsIT {
  @ParameterizedTest
  @CsvSource({
    "idgen-core, dev.idgen.core, SnowflakeGenerator",
    "idgen-stores, dev.idgen.stores, JdbcStores",
    "idgen-mapping, dev.idgen.mapping, SnowflakeId",
    "idgen-spring-boot-autoconfigure, dev.idgen.spring, SnowflakeBuilderFactory"
  })
  void theJarsHaveSourcesJavadocAndModuleNames(String artifact, String module, String type)
      throws IOException {
    try (JarFile classes = new JarFile(jarOf(artifact, "").toFile());
        JarFile sources = new JarFile(jarOf(artifact, "-sources").toFile());
        JarFile javadoc = new JarFile(jarOf(artifact, "-javadoc").toFile())) {
      assertThat(classes.getManifest().getMainAttributes().getValue("Automatic-Module-Name"))
          .isEqualTo(module);
      assertThat(sources.stream())
          .anyMatch(entry -> entry.getName().endsWith("/" + type + ".java"));
      assertThat(javadoc.stream())
          .anyMatch(entry -> entry.getName().endsWith("/" + type + ".html"))
          .noneMatch(entry -> entry.getName().contains("/internal/"));
    }
  }
}
