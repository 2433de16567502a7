package dev.idgen.internal.machineid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.autoconfigure.Contexts;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.env.MapPropertySource;

@Isolated
class FileStoreProviderTest {
  @ParameterizedTest
  @ValueSource(strings = {"", " "})
  void aBlankDirectoryMeansTheDefault(String blank, @TempDir Path home) {
    Contexts.with(home)
        .withSystemProperties("user.home=" + home)
        .withInitializer(
            context ->
                context
                    .getEnvironment()
                    .getPropertySources()
                    .addFirst(
                        new MapPropertySource("blank", Map.of("idgen.lease.directory", blank))))
        .run(
            context ->
                assertThat(
                        home.resolve(
                            ".idgen/default/" + Contexts.status(context).machineId() + ".lease"))
                    .exists());
  }
}
