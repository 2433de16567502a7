package dev.idgen.benchmarks;

import dev.idgen.servers.Postgres;
import dev.idgen.servers.Programs;
import java.io.File;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * From the JVM's launch to the first insert, in a web application with the actuator and JPA on
 * PostgreSQL, on default settings. Fresh JVMs take turns.
 */
final class StartUp {
  private static final Pattern NOT_IN_THE_APP =
      Pattern.compile(
          ".*(jmh|cosid|hutool|test-servers|junit|mariadb|mysql|lettuce|netty|reactor|reactive|redis|mongo|bson).*");
  private static final Pattern IDGEN =
      Pattern.compile(".*idgen-(core|stores|mapping|spring-boot).*");

  private StartUp() {}

  static Table measure(boolean brief) {
    // A module's directory, unlike its jar, costs a file lookup for each class behind it.
    List<String> with =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(NOT_IN_THE_APP.asMatchPredicate().negate())
            .sorted(Comparator.comparing(entry -> !entry.endsWith(".jar")))
            .toList();
    List<String> without = with.stream().filter(IDGEN.asMatchPredicate().negate()).toList();
    int rounds = brief ? 1 : 41;
    long[] sequence = new long[rounds];
    long[] snowflake = new long[rounds];
    try (Postgres postgres = Postgres.started()) {
      for (int round = 0; round < rounds; round++) {
        sequence[round] = start(without, "sequence", postgres);
        snowflake[round] = start(with, "snowflake", postgres);
        System.out.println("Round " + round + ": " + sequence[round] + ", " + snowflake[round]);
      }
    }
    Table table = new Table("Milliseconds to the first insert", 0, "Fastest", "Median", "Added");
    table.add("A sequence", least(sequence), median(LongStream.of(sequence)), Figure.exactly(0));
    table.add(
        "idgen @SnowflakeId",
        least(snowflake),
        median(LongStream.of(snowflake)),
        median(IntStream.range(0, rounds).mapToLong(round -> snowflake[round] - sequence[round])));
    return table;
  }

  private static Figure least(long[] samples) {
    return Figure.exactly((double) LongStream.of(samples).min().orElseThrow());
  }

  private static Figure median(LongStream samples) {
    return Figure.percentile(samples.sorted().toArray(), 0.5);
  }

  private static long start(List<String> classPath, String application, Postgres postgres) {
    String output =
        Programs.run(
            Programs.java(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            String.join(File.pathSeparator, classPath),
            "dev.idgen.benchmarks.startup." + application + ".App",
            "--server.address=127.0.0.1",
            "--server.port=0",
            "--spring.datasource.url=" + postgres.url(),
            "--spring.jpa.hibernate.ddl-auto=update");
    return Long.parseLong(
        output.lines().filter(line -> line.matches("\\d+")).findFirst().orElseThrow());
  }
}
