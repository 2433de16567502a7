package dev.idgen.benchmarks;

import static dev.idgen.benchmarks.Figure.exactly;

import com.zaxxer.hikari.HikariDataSource;
import dev.idgen.range.RangeGenerators;
import dev.idgen.servers.Cable;
import dev.idgen.servers.Postgres;
import dev.idgen.store.jdbc.JdbcStores;
import java.util.List;

/** What a process that holds blocks, and uses none, costs PostgreSQL. */
final class IdleRanges {
  private record Run(int held, int ofOthers) {}

  private static final List<Run> RUNS =
      List.of(new Run(1, 0), new Run(1, 10_000), new Run(100, 0), new Run(10_000, 0));

  private IdleRanges() {}

  static Table measure(boolean brief) throws Exception {
    double seconds = brief ? 1.5 : 10;
    Table table =
        new Table("Ranges of an idle process", 0, "KB a second", "Server CPU, % of a core");
    try (Postgres postgres = Postgres.started("fsync=off");
        Cable cable = new Cable(postgres.port);
        HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl(postgres.url().replace(":" + postgres.port, ":" + cable.port));
      pool.setMaximumPoolSize(1);
      for (Run run : brief ? RUNS.subList(0, 1) : RUNS) {
        postgres.sql("DROP TABLE IF EXISTS idgen_range");
        RangeGenerators ranges = RangeGenerators.create(JdbcStores.ranges(pool), 1_000);
        for (int i = 0; i < run.held; i++) {
          ranges.named("held_" + i).nextId();
        }
        postgres.sql(
            "INSERT INTO idgen_range SELECT 'other_' || n, 1, 1 FROM generate_series(1, %d) n; ANALYZE idgen_range"
                .formatted(run.ofOthers));
        long bytesBefore = cable.bytes();
        long cpuBefore = FleetLoad.serverCpuMillis();
        Thread.sleep((long) (seconds * 1_000));
        table.add(
            "%,d of %,d in the table".formatted(run.held, run.held + run.ofOthers),
            exactly((cable.bytes() - bytesBefore) / seconds / 1e3),
            exactly((FleetLoad.serverCpuMillis() - cpuBefore) / seconds / 10));
        ranges.stop();
      }
    }
    return table;
  }
}
