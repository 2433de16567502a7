package dev.idgen.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;

/** Measures one table and prints it. In the mode "publish" it also rewrites the README. */
public final class Benchmarks {
  interface Measurement {
    /** A brief run only shows that the benchmark works. */
    Table run(boolean brief) throws Exception;
  }

  static final Map<String, Measurement> TABLES =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("throughput", Throughput::onOneAndTwoThreads),
              Map.entry("threads", Throughput::onManyThreads),
              Map.entry("ceiling", Ceiling::measure),
              Map.entry("backfill", Backfills::measure),
              Map.entry("latency", Latency::measure),
              Map.entry("startup", StartUp::measure),
              Map.entry("fleet", FleetLoad::start),
              Map.entry("heartbeat", FleetLoad::heartbeat),
              Map.entry("ranges", IdleRanges::measure),
              Map.entry("footprint", Footprint::measure),
              Map.entry("postgres", Inserts::measure),
              Map.entry("hibernate", SaveAll::measure),
              Map.entry("series", SeriesRates::measure),
              Map.entry("load", Loads::measure),
              Map.entry("operations", Throughput::besidePeers),
              Map.entry("parsers", Throughput::withNoPeer),
              Map.entry("json", Throughput::inJson)));

  private Benchmarks() {}

  public static void main(String[] args) throws Exception {
    Measurement measurement = TABLES.get(args[0]);
    if (measurement == null) {
      System.err.println("There is no table '" + args[0] + "'. Name one of " + TABLES.keySet());
      System.exit(2);
      return;
    }
    Table table = measurement.run(false);
    System.out.println("\n" + table.markdown());
    if (args[1].equals("publish")) {
      publish(args[0], table, Path.of("."));
    }
    System.exit(0); // A peer's threads would keep the JVM alive.
  }

  static void publish(String name, Table table, Path directory) throws IOException {
    String text = table.markdown();
    if (table.hasChart()) {
      Files.writeString(
          Files.createDirectories(directory.resolve("images")).resolve(name + ".svg"),
          Chart.svg(table));
      text += "\n![Chart of the table above](images/" + name + ".svg)\n";
    }
    Path page = directory.resolve("README.md");
    Files.writeString(
        page,
        Files.readString(page)
            .replaceFirst(
                "(?s)(<!-- " + name + " -->\n).*?(<!-- end -->)",
                "$1" + Matcher.quoteReplacement(text) + "$2"));
  }
}
