package dev.idgen.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One process with a scratch directory and a port, which can be killed and started again. */
public abstract class Server implements AutoCloseable {
  /**
   * Below the ports that the kernel hands to clients, one of which could take a stopped server's.
   */
  private static final AtomicInteger NEXT_PORT =
      new AtomicInteger(11_000 + new Random().nextInt(18_000));

  public final int port = freePort();
  public final Path directory;
  protected final Map<String, String> environment = new HashMap<>();
  private final Thread reaper = new Thread(this::kill);
  private @Nullable Process process;

  protected Server() {
    try {
      directory = Files.createTempDirectory("idgen-test-");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    directory.toFile().deleteOnExit();
    Runtime.getRuntime().addShutdownHook(reaper);
  }

  protected abstract List<String> command();

  /** Returns false or throws until the server serves. */
  protected abstract boolean isReady() throws Exception;

  public static int freePort() {
    while (true) {
      try (ServerSocket probe =
          new ServerSocket(NEXT_PORT.incrementAndGet(), 1, InetAddress.getLoopbackAddress())) {
        return probe.getLocalPort();
      } catch (IOException taken) {
        if (NEXT_PORT.get() > 32_000) {
          throw new UncheckedIOException(taken);
        }
      }
    }
  }

  /** Starts the process, and does not wait for it. */
  public void launch() {
    ProcessBuilder builder =
        new ProcessBuilder(command())
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(directory.resolve("log").toFile()));
    // A clean environment, so that no server or JVM finds a cluster or a proxy of this machine's.
    builder.environment().keySet().retainAll(Set.of("PATH", "HOME", "LANG"));
    builder.environment().putAll(environment);
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void start() {
    launch();
    awaitReady();
  }

  public void awaitReady() {
    await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(50))
        .atMost(Duration.ofMinutes(3))
        .ignoreExceptions()
        .until(() -> !isAlive() || isReady());
    if (!isAlive()) {
      throw new IllegalStateException(command().get(0) + " ended:\n" + log());
    }
  }

  public boolean isAlive() {
    return process != null && process.isAlive();
  }

  /** Sends a signal such as {@code STOP}, {@code CONT} or {@code TERM}. */
  public void signal(String name) {
    Programs.run("sh", "-c", "kill -" + name + " " + requireNonNull(process).pid());
  }

  /** Ends the process and its children as {@code kill -9} does. */
  public void kill() {
    if (process != null) {
      List<ProcessHandle> children = process.descendants().toList();
      children.forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly().onExit().join();
      // What faketime leaves behind would stop a later process that gets the same PID.
      for (String name : List.of("faketime_shm_", "sem.faketime_sem_")) {
        new File("/dev/shm", name + process.pid()).delete();
      }
    }
  }

  public String log() {
    try {
      return new String(Files.readAllBytes(directory.resolve("log")), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  protected Path write(String name, String text) {
    try {
      return Files.move(
          Files.writeString(directory.resolve(name + ".new"), text),
          directory.resolve(name),
          StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Lets {@link #setClockOffset} step this process's wall clock. Call it before the start. */
  public void fakeTheClock() {
    environment.putAll(
        Map.of(
            "LD_PRELOAD",
            Programs.find("libfaketimeMT.so.1", "Debian's faketime"),
            "FAKETIME_TIMESTAMP_FILE",
            write("clock", "+0").toString(),
            "FAKETIME_NO_CACHE",
            "1",
            "FAKETIME_DONT_FAKE_MONOTONIC",
            "1",
            "FAKETIME_FORCE_MONOTONIC_FIX",
            "0",
            // A JVM shares no classes from a jar whose time seems to have changed.
            "NO_FAKE_STAT",
            "1"));
  }

  public void setClockOffset(long millis) {
    write("clock", String.format(Locale.ROOT, "%+.3f", millis / 1e3));
  }

  @Override
  public void close() {
    kill();
    Runtime.getRuntime().removeShutdownHook(reaper);
    Programs.run("rm", "-rf", directory.toString());
  }
}
