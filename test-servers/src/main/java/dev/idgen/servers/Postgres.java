package dev.idgen.servers;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A PostgreSQL server with the user and the database "postgres". */
public final class Postgres extends Database {
  private final Path bin;
  private final List<String> settings;
  private final Map<String, String> variables = new HashMap<>();

  /** Makes the data directory, and does not start. Settings are {@code name=value}. */
  public Postgres(String... settings) {
    try {
      this.bin = Path.of(Programs.find("initdb", "Debian's postgresql")).toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    this.settings = List.of(settings);
    if (isRoot()) {
      Programs.run("chown", "nobody", directory.toString());
    }
    Programs.run(
        new ProcessBuilder(
                unprivileged(
                    bin.toString(),
                    "-D",
                    "data",
                    "-U",
                    "postgres",
                    "-A",
                    "trust",
                    "-E",
                    "UTF8",
                    "--no-locale",
                    "--no-sync"))
            .directory(directory.toFile()));
  }

  public static Postgres started(String... settings) {
    Postgres postgres = new Postgres(settings);
    postgres.start();
    return postgres;
  }

  @Override
  public String url() {
    return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=postgres";
  }

  /** The library makes a semaphore as the user who loads it, so that must not be root. */
  @Override
  public void fakeTheClock() {
    super.fakeTheClock();
    variables.putAll(environment);
    environment.clear();
  }

  /** Stops at once, so that the next start recovers from the log, and frees shared memory. */
  @Override
  public void kill() {
    if (isAlive()) {
      signal("QUIT");
      await().pollInSameThread().atMost(Duration.ofSeconds(30)).until(() -> !isAlive());
    }
    super.kill();
  }

  @Override
  protected List<String> command() {
    List<String> command = unprivileged("env");
    variables.forEach((name, value) -> command.add(name + "=" + value));
    Collections.addAll(
        command,
        bin.resolveSibling("postgres").toString(),
        "-D",
        "data",
        "-p",
        "" + port,
        "-h",
        "127.0.0.1",
        "-k",
        "");
    settings.forEach(setting -> command.addAll(List.of("-c", setting)));
    return command;
  }

  /** PostgreSQL refuses to run as root. */
  private static List<String> unprivileged(String... command) {
    List<String> all =
        new ArrayList<>(
            isRoot()
                ? List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups")
                : List.of());
    all.addAll(List.of(command));
    return all;
  }

  private static boolean isRoot() {
    return System.getProperty("user.name").equals("root");
  }
}
