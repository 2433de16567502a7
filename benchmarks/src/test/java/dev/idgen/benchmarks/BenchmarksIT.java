package dev.idgen.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BenchmarksIT {
  static Set<String> tables() {
    return Benchmarks.TABLES.keySet();
  }

  @ParameterizedTest
  @Execution(ExecutionMode.CONCURRENT)
  @MethodSource("tables")
  void eachRunsAndFillsItsPlaceInTheReadme(String name, @TempDir Path directory) throws Exception {
    Path page = Files.copy(Path.of("README.md"), directory.resolve("README.md"));
    Table table = Benchmarks.TABLES.get(name).run(true);
    Benchmarks.publish(name, table, directory);

    assertThat(table.rows().values())
        .isNotEmpty()
        .allSatisfy(
            row ->
                assertThat(row)
                    .hasSameSizeAs(table.columns())
                    .allMatch(figure -> Double.isFinite(figure.value())));
    assertThat(page).content().contains(table.markdown());
    assertThat(Files.exists(directory.resolve("images/" + name + ".svg")))
        .isEqualTo(table.hasChart());
  }
}
