package dev.idgen.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every change to the API shows in docs/api.txt, and none may break a released one. */
class PublicApiTest {
  private static final Path LISTED = Path.of("../docs/api.txt");

  /** The listing of the jars of commit d710a3f. It never changes. */
  private static final Path RELEASED = Path.of("src/test/resources/api-0.1.0.txt");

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

  @Test
  void aProgramWrittenAgainstTheFirstReleaseKeepsWorking() throws IOException {
    assertThat(API.breaksSince(Listing.parse(Files.readAllLines(RELEASED)))).isEmpty();
  }

  @Test
  void aRemovalOrANewAbstractMethodIsABreakAndAnyOtherAdditionIsNot() {
    Listing before = Listing.parse(List.of("interface A", "  abstract int a()", "meter m"));
    Listing after =
        Listing.parse(List.of("interface A", "  abstract int b()", "  default int c()", "meter n"));

    assertThat(after.breaksSince(before))
        .containsExactly(
            "gone from interface A: abstract int a()",
            "newly required by interface A: abstract int b()",
            "gone: meter m");
  }
}
