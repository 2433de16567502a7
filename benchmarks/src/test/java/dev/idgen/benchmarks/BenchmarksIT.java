package dev.idgen.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BenchmarksIT {
  static Set<String> tables() {
    return Benchmarks.TABLES.keySet();
  }

  @ParameterizedTest
  @MethodSource("tables")
  void eachRunsAndFillsItsPlaceInTheManual(String name, @TempDir Path docs) throws Exception {
    Path page = Files.copy(Path.of("../docs/performance.md"), docs.resolve("performance.md"));
    Table table = Benchmarks.TABLES.get(name).run(true);
    Benchmarks.publish(name, table, docs);

    assertThat(table.rows().values())
        .isNotEmpty()
        .allSatisfy(
            row ->
                assertThat(row)
                    .hasSameSizeAs(table.columns())
                    .allMatch(figure -> Double.isFinite(figure.value())));
    assertThat(page).content().contains(table.markdown());
    assertThat(Files.exists(docs.resolve("images/" + name + ".svg"))).isEqualTo(table.hasChart());
  }
}
