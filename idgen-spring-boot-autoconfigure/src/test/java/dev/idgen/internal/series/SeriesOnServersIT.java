package dev.idgen.internal.series;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.series.SeriesCatalog;
import dev.idgen.series.SeriesDefinition;
import dev.idgen.servers.Database;
import dev.idgen.servers.MariaDb;
import dev.idgen.servers.MySql;
import dev.idgen.servers.Postgres;
import dev.idgen.servers.Programs;
import dev.idgen.store.jdbc.JdbcSeries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class SeriesOnServersIT {
  abstract static class OnAServer extends SeriesContract {
    @AutoClose Database server;

    @Test
    @Timeout(180)
    void threeJvmsWithRollbacksAndAKillLeaveOneToNForEachScopeAndPeriod() throws Exception {
      server.sql("CREATE TABLE issued (number VARCHAR(40))");
      List<Process> workers = List.of(worker(20, "hold"), worker(90, "exit"), worker(93, "exit"));
      try {
        workers.forEach(each -> awaitLine(each, "Ready"));
        for (Process each : workers) {
          each.getOutputStream().write('\n');
          each.getOutputStream().flush();
        }
        awaitLine(workers.get(0), SeriesWorker.HOLDING);
        assertThat(workers.get(0).destroyForcibly().waitFor()).isEqualTo(128 + 9);
        for (Process each : workers.subList(1, 3)) {
          assertThat(each.waitFor(120, SECONDS)).isTrue();
          assertThat(each.exitValue()).as("%s", each.inputReader(UTF_8).lines().toList()).isZero();
        }
      } finally {
        workers.forEach(Process::destroyForcibly);
      }

      Map<String, List<String>> byCounter =
          app.sql.queryForList("SELECT number FROM issued", String.class).stream()
              .collect(
                  groupingBy(n -> n.substring(0, 10), mapping(n -> n.substring(11), toList())));
      assertThat(byCounter)
          .containsOnlyKeys("north-2025", "north-2026", "south-2025", "south-2026");
      assertThat(byCounter.values())
          .allSatisfy(
              each -> assertThat(each).containsExactlyInAnyOrderElementsOf(oneTo(each.size())));
      assertThat(
              server.sql(
                  "SELECT SUM(last_number) FROM idgen_series_counter WHERE series_name ="
                      + " 'crashes'"))
          .isEqualTo(server.sql("SELECT COUNT(*) FROM issued"));
    }

    private Process worker(int transactions, String end) throws IOException {
      return new ProcessBuilder(
              Programs.java(),
              "-XX:TieredStopAtLevel=1",
              "-XX:+UseSerialGC",
              "-cp",
              System.getProperty("java.class.path"),
              SeriesWorker.class.getName(),
              server.url(),
              Integer.toString(transactions),
              end)
          .redirectErrorStream(true)
          .start();
    }

    private static void awaitLine(Process worker, String line) {
      List<String> before =
          worker.inputReader(UTF_8).lines().takeWhile(each -> !each.equals(line)).toList();
      assertThat(worker.isAlive()).as("%s", before).isTrue();
    }

    /** Runs the manual's SQL block that begins with a comment. */
    void runFromTheManual(String comment, Connection connection) throws Exception {
      var block =
          Pattern.compile("(?s)```sql\n-- " + comment + "\n(.*?)```")
              .matcher(Files.readString(Path.of("../docs/series.md")));
      assertThat(block.find()).isTrue();
      for (String statement : block.group(1).strip().split(";\\s*", 0)) {
        try (var running = connection.createStatement()) {
          running.execute(statement);
        }
      }
    }

    static String firstNumberAs(String url, String schema) {
      SeriesDefinition series = SeriesDefinition.of("granted", "№{n}").withGapless(false);
      try (SeriesCatalog catalog =
          JdbcSeries.in(new DriverManagerDataSource(url)).schema(schema).add(series).open()) {
        return catalog.named("granted").next();
      }
    }
  }

  @Nested
  class OnPostgres extends OnAServer {
    @Override
    String start() {
      server = Postgres.started("fsync=off", "deadlock_timeout=100ms");
      return server.url();
    }

    @Override
    boolean areWaiting(int sessions) {
      return server.sql("SELECT count(*) FROM pg_locks WHERE NOT granted").equals("" + sessions);
    }

    @Test
    void theManualsTablesAndGrantsAreEnoughAndAnErrorGivesTheDdl() throws Exception {
      server.sql(
          "CREATE ROLE app LOGIN; CREATE SCHEMA manual; GRANT USAGE ON SCHEMA manual TO app");
      String url = server.url().replace("user=postgres", "user=app");
      assertThatThrownBy(() -> firstNumberAs(url, "manual"))
          .hasMessageContaining("CREATE TABLE manual.idgen_series_counter (");
      try (Connection connection = server.connect()) {
        connection.setSchema("manual");
        runFromTheManual("PostgreSQL", connection);
        runFromTheManual("Grants", connection);
      }

      assertThat(firstNumberAs(url, "manual")).isEqualTo("№1");
    }

    @Test
    void aLaterFormatIsRefused() {
      server.sql("CREATE SCHEMA later");
      firstNumberAs(server.url(), "later");
      server.sql("UPDATE later.idgen_series SET format_version = 2");

      assertThatThrownBy(() -> firstNumberAs(server.url(), "later"))
          .hasMessageContainingAll("format version 2", "Upgrade idgen");
    }
  }

  abstract static class OnInnoDb extends OnAServer {
    @Override
    boolean areWaiting(int sessions) {
      return server
          .sql(
              "SHOW GLOBAL STATUS WHERE Variable_name = 'Innodb_row_lock_current_waits' AND Value"
                  + " >= "
                  + sessions)
          .startsWith("Innodb");
    }

    @Override
    boolean serializesBySnapshot() {
      return false;
    }

    @Test
    void theManualsTablesWorkInALatin1Database() throws Exception {
      server.sql("CREATE DATABASE latin CHARACTER SET latin1");
      try (Connection connection = server.connect()) {
        connection.setCatalog("latin");
        runFromTheManual("MySQL and MariaDB", connection);
      }

      assertThat(firstNumberAs(server.url(), "latin")).isEqualTo("№1");
    }
  }

  @Nested
  class OnMySql extends OnInnoDb {
    @Override
    String start() {
      server = new MySql("--performance-schema=OFF", "--skip-log-bin");
      return server.url();
    }
  }

  @Nested
  class OnMariaDb extends OnInnoDb {
    @Override
    String start() {
      server = new MariaDb("--innodb-snapshot-isolation=ON"); // The default since 11.6.2.
      return server.url();
    }
  }
}
