package dev.idgen.faults;

import static java.util.stream.Collectors.joining;

import dev.idgen.servers.Postgres;
import dev.idgen.servers.Programs;
import dev.idgen.servers.QuickStart;
import dev.idgen.servers.Redis;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Starts small Spring applications with the libraries' classes already parsed and verified. */
public final class SharedLibraries {
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  private static List<String> options;

  private SharedLibraries() {}

  /** Returns a command up to its main class. The class path has this JVM's libraries. */
  public static List<String> java(String classPath) {
    return java(options(), classPath);
  }

  private static List<String> java(List<String> options, String classPath) {
    List<String> command = new ArrayList<>(List.of(Programs.java(), "-Xms100m", "-Xmx200m"));
    command.add("-Dspring.backgroundpreinitializer.ignore=true");
    command.addAll(options);
    command.add("-cp");
    command.add(entries(classPath, true) + File.pathSeparator + entries(classPath, false));
    return command;
  }

  private static String entries(String classPath, boolean libraries) {
    return Stream.of(classPath.split(File.pathSeparator, -1))
        .filter(entry -> !entry.isEmpty() && entry.matches(".*/target/[^/]+") != libraries)
        .collect(joining(File.pathSeparator));
  }

  private static synchronized List<String> options() {
    if (options == null) {
      try (Redis redis = Redis.started();
          Postgres postgres = Postgres.started()) {
        List<String> settings = new ArrayList<>(Store.of(redis).settings());
        settings.addAll(Store.of(postgres).settings());
        options =
            QuickStart.sharingClassesIn(
                entries(CLASS_PATH, true),
                recording -> new Worker(java(recording, CLASS_PATH), settings).started());
      }
    }
    return options;
  }
}
