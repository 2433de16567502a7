package dev.idgen.servers;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A PostgreSQL server with the user and the database "postgres". */
public final class Postgres extends Database {
  private final Path bin = binDirectory();
  private final List<String> settings;
  private final Map<String, String> variables = new HashMap<>();

  /** Creates the data directory, and does not start. Settings are {@code name=value}. */
  public Postgres(String... settings) {
    this(List.of(settings));
    run("initdb", "-D data -U postgres -A trust -E UTF8 --no-locale --no-sync");
  }

  private Postgres(List<String> settings) {
    this.settings = settings;
    Programs.giveToUnprivilegedUser(directory);
  }

  public static Postgres started(String... settings) {
    Postgres postgres = new Postgres(settings);
    postgres.start();
    return postgres;
  }

  /** Takes a base backup, in place of any earlier one. */
  public void backUp() {
    Programs.run("rm", "-rf", directory.resolve("backup").toString());
    run("pg_basebackup", baseBackupOptions() + " -D backup");
  }

  /** Crashes, and starts again from the base backup. Every later commit is lost. */
  public void restore() {
    kill();
    Programs.run("rm", "-rf", directory.resolve("data").toString());
    Programs.run(new ProcessBuilder("cp", "-a", "backup", "data").directory(directory.toFile()));
    start();
  }

  /** Starts an asynchronous streaming replica of this server. */
  public Postgres startReplica() {
    Postgres replica = new Postgres(settings);
    replica.run("pg_basebackup", baseBackupOptions() + " -D data --write-recovery-conf");
    replica.start();
    return replica;
  }

  /** Waits until this replica has applied all that {@code primary} has committed. */
  public void awaitCatchUp(Postgres primary) {
    String position = primary.sql("SELECT pg_current_wal_lsn()");
    awaitTrue("pg_last_wal_replay_lsn() >= '" + position + "'");
  }

  /** Disconnects this replica from its primary, so that it lags from here on. */
  public void stopStreaming() {
    sql("ALTER SYSTEM SET primary_conninfo = ''");
    sql("SELECT pg_reload_conf()");
    awaitTrue("NOT EXISTS (SELECT FROM pg_stat_wal_receiver)");
  }

  /** Turns this replica into a primary. */
  public void promote() {
    sql("SELECT pg_promote()");
  }

  private void awaitTrue(String condition) {
    await()
        .pollInSameThread()
        .atMost(Duration.ofMinutes(1))
        .until(() -> sql("SELECT " + condition).equals("t"));
  }

  private String baseBackupOptions() {
    return "-h 127.0.0.1 -p " + port + " -U postgres --checkpoint=fast --no-sync";
  }

  private void run(String program, String arguments) {
    List<String> command = Programs.unprivileged(bin.resolve(program).toString());
    command.addAll(List.of(arguments.split(" ", -1)));
    Programs.run(new ProcessBuilder(command).directory(directory.toFile()));
  }

  private static Path binDirectory() {
    try {
      return Path.of(Programs.find("initdb", "Debian's postgresql"))
          .toRealPath()
          .resolveSibling("");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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
    List<String> command = Programs.unprivileged("env");
    variables.forEach((name, value) -> command.add(name + "=" + value));
    Collections.addAll(
        command,
        bin.resolve("postgres").toString(),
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
}
