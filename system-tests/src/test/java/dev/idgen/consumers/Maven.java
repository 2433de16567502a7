package dev.idgen.consumers;

import dev.idgen.servers.Programs;
import dev.idgen.servers.QuickStart;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs the Maven that runs the tests, on another project. */
public record Maven(Path project, Path repository, String javaHome) {
  /** The local repository of the build that runs the tests. */
  public static final Path USER_REPOSITORY = Path.of(System.getProperty("maven.repo.local"));

  private static final String QUICK_START = String.join(" ", QuickStart.OPTIONS);

  /** Only Maven and the compilers run in its own JVM, and their classes need no verifying. */
  static final String MAVEN_OPTS =
      QUICK_START + " -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote";

  public Maven(Path project, Path repository) {
    this(project, repository, System.getProperty("java.home"));
  }

  Maven onJava(String otherJavaHome) {
    return new Maven(project, repository, otherJavaHome);
  }

  /** Returns what Maven printed, or throws if the build fails. */
  public String run(List<String> arguments) {
    ProcessBuilder maven =
        new ProcessBuilder(
            Path.of(System.getProperty("maven.home"), "bin/mvn").toString(),
            "-B",
            "-ntp",
            "-Dmaven.repo.local=" + repository,
            "-Djunit.jupiter.execution.timeout.default=5m",
            "-DargLine=" + QUICK_START,
            "-Dspring-boot.aot.jvmArguments=" + QUICK_START);
    maven.command().addAll(arguments);
    maven.environment().putAll(Map.of("JAVA_HOME", javaHome, "MAVEN_OPTS", MAVEN_OPTS));
    maven.environment().remove("MAVEN_PROJECTBASEDIR");
    return Programs.run(maven.directory(project.toFile()));
  }
}
