package dev.idgen.upgrade;

import dev.idgen.consumers.Maven;
import dev.idgen.servers.Programs;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A version of idgen, as the class path of a JVM that is the same in all else. */
record Release(String classPath) {
  static final Release CURRENT = new Release(System.getProperty("java.class.path"));

  private static final String RELEASED_COMMIT = "f8b2226";

  /** Compiles the last release from the git history. */
  static Release buildTheLast(Path directory) {
    String archive = directory.resolve("sources.tar").toString();
    try {
      Programs.run("git", "-C", "..", "archive", "--output", archive, RELEASED_COMMIT);
    } catch (IllegalStateException e) {
      Programs.skip("commit " + RELEASED_COMMIT + " is missing: use a git clone with its history");
    }
    Programs.run("tar", "-xf", archive, "-C", directory.toString());
    List<String> modules = List.of("idgen-core", "idgen-stores", "idgen-spring-boot-autoconfigure");
    new Maven(directory, Maven.USER_REPOSITORY)
        .run(List.of("-P!lint", "-pl", String.join(",", modules), "-am", "compile"));

    return new Release(
        Stream.concat(
                modules.stream().map(module -> directory.resolve(module + "/target/classes") + ""),
                Stream.of(CURRENT.classPath.split(File.pathSeparator, -1))
                    .filter(entry -> !entry.matches(".*/idgen-[a-z-]+/target/[^/]+")))
            .collect(Collectors.joining(File.pathSeparator)));
  }
}
