package dev.idgen.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Assumptions;

/**
 * Finds installed programs: on {@code TEST_SERVERS_PATH}, on {@code PATH}, or where Debian has
 * them.
 */
public final class Programs {

  private Programs() {}

  /** Returns the program's path, or skips the test with a line that says what to install. */
  public static String find(String name, String install) {
    List<Path> directories = new ArrayList<>();
    for (String variable : List.of("TEST_SERVERS_PATH", "PATH")) {
      Arrays.stream(requireNonNullElse(System.getenv(variable), "").split(File.pathSeparator, -1))
          .filter(each -> !each.isEmpty())
          .map(Path::of)
          .forEach(directories::add);
    }
    directories.addAll(List.of(Path.of("/usr/sbin"), Path.of("/usr/share/java")));
    children("/usr/lib/postgresql").forEach(version -> directories.add(version.resolve("bin")));
    children("/usr/lib").forEach(architecture -> directories.add(architecture.resolve("faketime")));
    return directories.stream()
        .map(directory -> directory.resolve(name))
        .filter(Files::isRegularFile)
        .findFirst()
        .map(Path::toString)
        .orElseGet(() -> skip(name + " is missing: install " + install));
  }

  /** Skips the test, with a line on Maven's console, which shows no reasons by itself. */
  public static String skip(String reason) {
    new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8)
        .println("SKIPPED, since " + reason);
    return Assumptions.abort(reason);
  }

  public static String java() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }

  /** Returns a JDK 25, which may be the one that is running, or skips the test. */
  public static String java25Home() {
    String home =
        Runtime.version().feature() == 25
            ? System.getProperty("java.home")
            : System.getenv("JAVA_25_HOME");
    return home != null ? home : skip("Java 25 is missing: install it, and set JAVA_25_HOME");
  }

  /** Runs a command to its end, and returns what it printed. */
  public static String run(String... command) {
    return run(new ProcessBuilder(command));
  }

  public static String run(ProcessBuilder command) {
    try {
      Process process = command.redirectErrorStream(true).start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.waitFor() != 0) {
        throw new IllegalStateException(command.command() + " failed:\n" + output);
      }
      return output.strip();
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Returns a command for a server that refuses to run as root. */
  static List<String> unprivileged(String... command) {
    List<String> all = new ArrayList<>();
    if (isRoot()) {
      all.addAll(List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"));
    }
    all.addAll(List.of(command));
    return all;
  }

  static void giveToUnprivilegedUser(Path directory) {
    if (isRoot()) {
      run("chown", "nobody", directory.toString());
    }
  }

  private static boolean isRoot() {
    return System.getProperty("user.name").equals("root");
  }

  private static List<Path> children(String directory) {
    File[] files = requireNonNullElse(new File(directory).listFiles(), new File[0]);
    return Arrays.stream(files).map(File::toPath).sorted(Comparator.reverseOrder()).toList();
  }
}
