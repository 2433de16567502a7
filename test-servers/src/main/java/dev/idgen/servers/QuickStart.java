package dev.idgen.servers;

import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Options for the JVMs that tests start, which spend most of their short lives loading classes. */
public final class QuickStart {
  /** No optimising compiler, no collector threads, and no full collections while classes load. */
  public static final List<String> OPTIONS =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:MetaspaceSize=256m");

  private QuickStart() {}

  /**
   * Runs an application once, and returns options with which its later JVMs map the classes that it
   * loaded instead of parsing and verifying them again. The rehearsal must end on {@code TERM}.
   *
   * @param rehearsal launches the application with the given options
   */
  public static List<String> sharingClassesOf(Function<List<String>, Server> rehearsal) {
    File archive = scratchFile(".jsa");
    try (Server app = rehearsal.apply(with("-XX:ArchiveClassesAtExit=" + archive))) {
      app.awaitReady();
      app.signal("TERM");
      await().pollInSameThread().atMost(Duration.ofMinutes(3)).until(() -> !app.isAlive());
      if (archive.length() == 0) {
        throw new IllegalStateException("No classes were archived:\n" + app.log());
      }
    }
    return with("-XX:SharedArchiveFile=" + archive);
  }

  /** Returns this JVM's class path with a jar for each directory, whose classes are not shared. */
  public static String classPathOfJars() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .filter(entry -> new File(entry).exists())
        .map(entry -> new File(entry).isDirectory() ? jarOf(entry) : entry)
        .collect(Collectors.joining(File.pathSeparator));
  }

  private static String jarOf(String directory) {
    String jar = scratchFile(".jar").toString();
    ToolProvider tool = ToolProvider.findFirst("jar").orElseThrow();
    if (tool.run(System.out, System.err, "-cf0", jar, "-C", directory, ".") != 0) {
      throw new IllegalStateException("Could not make a jar of " + directory);
    }
    return jar;
  }

  private static List<String> with(String option) {
    return Stream.concat(OPTIONS.stream(), Stream.of(option)).toList();
  }

  private static File scratchFile(String suffix) {
    try {
      File file = File.createTempFile("idgen-test-", suffix);
      file.deleteOnExit();
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
