package dev.idgen.benchmarks;

import dev.idgen.servers.Programs;
import dev.idgen.snowflake.SnowflakeGenerator;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;

/** The start of a web application with the actuator, in fresh JVMs that take turns. */
final class StartUp {
  private static final Pattern NOT_IN_THE_APP =
      Pattern.compile(
          ".*(hibernate|spring-(data|orm|jdbc|tx)|jakarta.persistence|jmh|cosid|hutool|test-servers|junit|postgres|mariadb|mysql|Hikari|lettuce|netty|reactor|reactive|redis).*");

  private StartUp() {}

  @org.springframework.context.annotation.Configuration(proxyBeanMethods = false)
  @EnableAutoConfiguration
  static class App {
    public static void main(String[] args) {
      try (var context = SpringApplication.run(App.class, args)) {
        if (context.getEnvironment().containsProperty("mint")) {
          context.getBean(SnowflakeGenerator.class).nextId();
        }
        System.out.println(ManagementFactory.getRuntimeMXBean().getUptime());
      }
    }
  }

  static Table measure(boolean brief) {
    List<String> with =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(NOT_IN_THE_APP.asMatchPredicate().negate())
            .toList();
    List<String> without =
        with.stream().filter(entry -> !entry.matches(".*idgen-(core|spring-boot).*")).toList();
    int rounds = brief ? 1 : 40;
    long[][] millis = new long[3][rounds];
    for (int round = 0; round < rounds; round++) {
      System.out.println("Round " + (round + 1) + " of " + rounds);
      millis[1][round] = start(with, "--idle");
      millis[0][round] = start(without, "--idle");
      millis[2][round] = start(with, "--mint");
    }
    Table table = new Table("Median milliseconds", 0, "From the JVM's launch to ready", "Added");
    List<String> labels =
        List.of(
            "Without the starter",
            "With the starter",
            "With the starter, a file lease and a first ID");
    for (int i = 0; i < labels.size(); i++) {
      long[] own = millis[i];
      table.add(
          labels.get(i),
          median(LongStream.of(own)),
          median(IntStream.range(0, rounds).mapToLong(round -> own[round] - millis[0][round])));
    }
    return table;
  }

  private static Figure median(LongStream samples) {
    return Figure.percentile(samples.sorted().toArray(), 0.5);
  }

  private static long start(List<String> classPath, String option) {
    String output =
        Programs.run(
            Programs.java(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            String.join(File.pathSeparator, classPath),
            App.class.getName(),
            option,
            "--server.address=127.0.0.1",
            "--server.port=0",
            "--idgen.lease.store=file",
            "--idgen.lease.directory=target/leases");
    return Long.parseLong(
        output.lines().filter(line -> line.matches("\\d+")).findFirst().orElseThrow());
  }
}
