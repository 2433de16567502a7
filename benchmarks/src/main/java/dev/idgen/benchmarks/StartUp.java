package dev.idgen.benchmarks;

import dev.idgen.servers.Programs;
import dev.idgen.snowflake.SnowflakeGenerator;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;

/** The start of a web application with the actuator, in fresh JVMs that take turns. */
final class StartUp {
  private static final Pattern NOT_IN_THE_APP =
      Pattern.compile(
          ".*(hibernate|spring-(data|orm|jdbc|tx)|jakarta.persistence|jmh|cosid|hutool|test-servers|junit|postgres|mariadb).*");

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
    List<List<Double>> millis = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    int rounds = brief ? 1 : 20;
    for (int round = 0; round < rounds; round++) {
      System.out.println("Round " + (round + 1) + " of " + rounds);
      millis.get(0).add(start(without, "--idle"));
      millis.get(1).add(start(with, "--idle"));
      millis.get(2).add(start(with, "--mint"));
    }
    Table table = new Table("Milliseconds", 0, "From the JVM's launch to ready", "Added");
    List<String> labels =
        List.of(
            "Without the starter",
            "With the starter",
            "With the starter, a file lease and a first ID");
    for (int i = 0; i < labels.size(); i++) {
      List<Double> own = millis.get(i);
      table.add(
          labels.get(i),
          Figure.meanOf(own),
          Figure.meanOf(
              IntStream.range(0, rounds)
                  .mapToObj(round -> own.get(round) - millis.get(0).get(round))
                  .toList()));
    }
    return table;
  }

  private static double start(List<String> classPath, String option) {
    String output =
        Programs.run(
            Programs.java(),
            "-cp",
            String.join(File.pathSeparator, classPath),
            App.class.getName(),
            option,
            "--server.address=127.0.0.1",
            "--server.port=0",
            "--idgen.lease.store=file",
            "--idgen.lease.directory=target/leases");
    return Double.parseDouble(
        output.lines().filter(line -> line.matches("\\d+")).findFirst().orElseThrow());
  }
}
