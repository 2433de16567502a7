package dev.idgen.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every change to the API shows in docs/api.txt. */
class PublicApiTest {
  private static final Path LISTED = Path.of("../docs/api.txt");

  private static final Listing API = new Listing();

  @BeforeAll
  static void list(@TempDir Path scratch) throws IOException {
    JavaApi.addTo(API);
    SpringApi.addPropertiesTo(API);
    SpringApi.addRoutesTo(API);
    SpringApi.addMetersTo(API, scratch);
    if (Boolean.getBoolean("api.update")) {
      Files.write(LISTED, API.lines());
    }
  }

  @Test
  void theListIsUpToDate() {
    assertThat(LISTED)
        .as("rewrite docs/api.txt by running this test with -Dapi.update")
        .hasContent(String.join("\n", API.lines()));
  }

  @Test
  void noSignatureHasAnInternalType() {
    assertThat(API.lines()).noneMatch(line -> line.contains("internal"));
  }
}
