package dev.idgen.decode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs Jazzer on the entry point of {@link ParserFuzzTest}. */
@Tag("slow")
class ParserFuzzIT {
  private static final int RUNS = Integer.getInteger("fuzzRuns", 5_000);

  @Test
  void jazzer(@TempDir Path dir) throws Exception {
    Path corpus = Files.createDirectory(dir.resolve("corpus"));
    for (Map.Entry<String, String> sample : IdDecoderTest.samples().entrySet()) {
      Files.writeString(corpus.resolve(sample.getKey()), sample.getValue());
    }
    Path log = dir.resolve("log");
    Process jazzer =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + ParserFuzzTest.class.getName(),
                "--instrumentation_includes=dev.idgen.**",
                "--hooks=true",
                "-seed=1",
                "-max_len=300",
                "-runs=" + RUNS,
                corpus.toString())
            .directory(dir.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    int exit = jazzer.waitFor();
    String output = Files.readString(log, ISO_8859_1);
    System.out.println(output.substring(output.length() - 300));
    assertThat(exit).as(output).isZero();
    assertThat(output).contains("Done " + RUNS + " runs");
  }
}
