package dev.idgen.snowflake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.lease.internal.Lease;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.logging.Logger;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class SimulationIT {
  private static final long SCHEDULES = Long.getLong("schedules", 20_000);
  private static final Logger LOG = Logger.getLogger("dev.idgen");

  @BeforeAll
  static void quiet() {
    LOG.setLevel(java.util.logging.Level.OFF);
  }

  @AfterAll
  static void loud() {
    LOG.setLevel(null);
  }

  @Test
  void noScheduleGivesADuplicateOrDisorderAndAllRecover() {
    Long seed = Long.getLong("seed");
    assertThat(
            seed == null
                ? Simulation.firstFailure(1, SCHEDULES, true)
                : Simulation.firstFailure(seed, seed, true))
        .isNull();
  }

  @Test
  void schedulesRepeatAndMeetEveryKindOfFault() {
    Map<String, Integer> seen = run(200);
    assertThat(run(200)).isEqualTo(seen);
    assertThat(seen)
        .containsOnlyKeys(
            "IDs",
            "moves",
            "grants",
            "ticks after a backfill",
            "failed calls",
            "full pools",
            "crashes",
            "releases",
            "pauses",
            "clock jumps",
            "late requests",
            "losses",
            "restores",
            "holders named",
            "holders unknown",
            "claims from a list",
            "claims from a probe");
    assertThat(seen.values()).allMatch(count -> count > 10);
  }

  private static Map<String, Integer> run(int schedules) {
    Map<String, Integer> seen = new TreeMap<>();
    for (int seed = 1; seed <= schedules; seed++) {
      Simulation simulation = new Simulation(seed);
      simulation.run();
      simulation.checkProvenance();
      simulation.seen.forEach((what, count) -> seen.merge(what, count, Integer::sum));
    }
    return seen;
  }

  static Stream<Arguments> mutations() {
    String renewal = "if (!store.compareAndSet(held.key(), text, renewed.text())) {";
    return Stream.of(
        Arguments.of(
            "no floor from the replaced record",
            "Lease",
            "Math.max(vacancy.floorMillis(), window.timeMillis())",
            "window.timeMillis()"),
        Arguments.of("no limit", "Lease", "record.untilMillis(), salt);", "Long.MAX_VALUE, salt);"),
        Arguments.of(
            "raising the limit before the acknowledgement",
            "Lease",
            renewal,
            "window.extend(until);" + renewal),
        Arguments.of(
            "releasing before stopping",
            "Lease",
            "long used = window.seal();",
            "long used = window.timeMillis() + 20;"),
        Arguments.of(
            "one token for a process's whole life",
            "Lease",
            "toHexDigits(random.nextLong())",
            "toHexDigits(lifeToken == 0 ? lifeToken = random.nextLong() : lifeToken)"),
        Arguments.of(
            "no probation on a store that forgets",
            "LeasePolicy",
            "PROBATION_MILLIS = 3 * Lease.HEARTBEAT_MILLIS",
            "PROBATION_MILLIS = 0"),
        Arguments.of(
            "no probation for a running holder", "Lease", "held.phase = Phase.DOUBTED;", ""),
        Arguments.of(
            "no probation after an expiry",
            "Lease",
            "if (forgotten || expired) {",
            "if (forgotten) {"),
        Arguments.of(
            "a backfill that releases what it was granted",
            "BackfillLease",
            "return grantedUntilMillis;",
            "return 0;"),
        Arguments.of(
            "a backfill on a machine ID that has been used",
            "LeasePolicy",
            "new UnusedIdFinder(",
            "new FreeIdFinder("));
  }

  /** Compiles a real class with one line broken, and runs the same schedules on it. */
  @ParameterizedTest(name = "{0}")
  @MethodSource("mutations")
  void aBrokenProtocolGivesADuplicate(
      String name, String type, String right, String wrong, @TempDir Path dir) throws Exception {
    String source =
        Files.readString(Path.of("src/main/java/dev/idgen/lease/internal", type + ".java"));
    assertThat(source).containsOnlyOnce(right);
    String mutant =
        source.replace(right, wrong).replace("class Lease {", "class Lease { long lifeToken;");
    Path file = Files.writeString(dir.resolve(type + ".java"), mutant);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-proc:none",
                    "-cp",
                    System.getProperty("java.class.path"),
                    file.toString(),
                    "-d",
                    dir.toString()))
        .isZero();

    URL[] path = {dir.toUri().toURL(), locationOf(Lease.class), locationOf(Simulation.class)};
    try (URLClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
      Object failure =
          loader
              .loadClass(Simulation.class.getName())
              .getMethod("firstFailure", long.class, long.class, boolean.class)
              .invoke(null, 1L, 20_000L, false);
      System.out.println(name + ": " + failure);
      assertThat((String) failure).startsWith("duplicate").contains("-Dseed=");
    }
  }

  private static URL locationOf(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }
}
