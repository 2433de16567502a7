package dev.idgen.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.idgen.servers.Server;
import dev.idgen.snowflake.SnowflakeLayout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;

/** A {@link WorkerApp} in a JVM of its own. */
final class Worker extends Server {
  private final List<String> command;
  private long resumedAtMillis;

  Worker(List<String> settings) {
    this(SharedLibraries.java(System.getProperty("java.class.path")), settings);
  }

  Worker(List<String> java, List<String> settings) {
    command = new ArrayList<>(java);
    command.add(WorkerApp.class.getName());
    settings.forEach(setting -> command.add("--" + setting));
    write("ids", "");
    tell("");
  }

  static ConditionFactory soon() {
    return await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofMinutes(2));
  }

  Worker withClock(long offsetMillis) {
    fakeTheClock();
    setClockOffset(offsetMillis);
    return this;
  }

  Worker started() {
    start();
    return this;
  }

  void tell(String command) {
    write("command", command);
  }

  void pause() {
    signal("STOP");
  }

  void resume() {
    resumedAtMillis = System.currentTimeMillis();
    signal("CONT");
  }

  /** Stops it as an orchestrator does, so that it releases its number. */
  void terminate() {
    signal("TERM");
    soon().until(() -> !isAlive());
  }

  long count() {
    return directory.resolve("ids").toFile().length() / Long.BYTES;
  }

  long[] ids() {
    try {
      var journal = ByteBuffer.wrap(Files.readAllBytes(directory.resolve("ids"))).asLongBuffer();
      long[] ids = new long[journal.remaining()];
      journal.get(ids);
      return ids;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  long lastId() {
    long[] ids = ids();
    return ids[ids.length - 1];
  }

  long machineId() {
    return SnowflakeLayout.DEFAULT.valueOf(SnowflakeLayout.Role.MACHINE, lastId());
  }

  void awaitMoreIds(int more) {
    long enough = count() + more;
    soon().until(() -> count() >= enough || !isAlive());
    assertThat(isAlive()).as(this::log).isTrue();
  }

  void awaitHealth(String state) {
    soon().untilAsserted(() -> assertThat(health()).as(this::log).startsWith(state));
  }

  /** Past its window, each call is refused after a bounded wait, with the remedy. */
  void awaitRefusal(String remedy) {
    awaitHealth("DOWN");
    soon()
        .untilAsserted(() -> assertThat(failures()).anyMatch(failure -> failure.contains(remedy)));
    assertThat(failures()).allMatch(failure -> waitMillis(failure) < 4_000);
  }

  /** A pause can begin inside a call, which then waits from when the process runs again. */
  private long waitMillis(String failure) {
    String[] words = failure.split(" ", -1);
    long took = Long.parseLong(words[0]);
    long sinceResume = Long.parseLong(words[3]) - resumedAtMillis;
    return sinceResume < 0 ? took : Math.min(took, sinceResume);
  }

  /** With a store and a free number, calls and health are back within five seconds. */
  void awaitRecovery() {
    long before = count();
    soon()
        .atMost(Duration.ofSeconds(5))
        .untilAsserted(
            () -> {
              assertThat(count()).as(this::log).isGreaterThan(before);
              assertThat(health()).as(this::log).isEqualTo("UP");
            });
  }

  String health() {
    return lines("Health: ").reduce("", (earlier, later) -> later);
  }

  List<String> failures() {
    return lines("Failed: ").toList();
  }

  private Stream<String> lines(String lead) {
    return log()
        .lines()
        .filter(line -> line.startsWith(lead))
        .map(line -> line.substring(lead.length()));
  }

  @Override
  protected List<String> command() {
    return command;
  }

  @Override
  protected boolean isReady() {
    return !health().isEmpty();
  }
}
