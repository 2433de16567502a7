package dev.idgen.servers;

import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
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
    return with("-XX:SharedArchiveFile=" + rehearse(rehearsal, "-XX:ArchiveClassesAtExit="));
  }

  /**
   * As {@link #sharingClassesOf}, but only for the classes in {@code jars}. The options then serve
   * every application whose class path begins with those jars.
   */
  public static List<String> sharingClassesIn(
      String jars, Function<List<String>, Server> rehearsal) {
    File classes = rehearse(rehearsal, "-XX:DumpLoadedClassList=");
    String archive = "-XX:SharedArchiveFile=" + scratchFile();
    Programs.run(
        Programs.java(),
        "-Xshare:dump",
        "-XX:SharedClassListFile=" + classes,
        archive,
        "-cp",
        jars);
    return with(archive);
  }

  /** Returns the file that the JVM wrote because of {@code option}. */
  private static File rehearse(Function<List<String>, Server> rehearsal, String option) {
    File file = scratchFile();
    try (Server app = rehearsal.apply(with(option + file))) {
      app.awaitReady();
      app.signal("TERM");
      await().pollInSameThread().atMost(Duration.ofMinutes(3)).until(() -> !app.isAlive());
      if (file.length() == 0) {
        throw new IllegalStateException("No classes were recorded:\n" + app.log());
      }
    }
    return file;
  }

  private static List<String> with(String option) {
    return Stream.concat(OPTIONS.stream(), Stream.of(option)).toList();
  }

  private static File scratchFile() {
    try {
      File file = File.createTempFile("idgen-test-", null);
      file.deleteOnExit();
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
