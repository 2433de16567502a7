package dev.idgen.consumers;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A local Maven repository with this build's artifacts. Every other group is a link into the user's
 * repository, so nothing is downloaded twice and nothing of idgen's is written there.
 */
final class StagingRepository {
  static final String VERSION = System.getProperty("project.version");

  private static final Path ROOT = Path.of("..");

  private StagingRepository() {}

  static void create(Path repository) throws IOException {
    Path idgen = Files.createDirectories(repository.resolve("dev/idgen"));
    linkMissing(Maven.USER_REPOSITORY, repository);
    linkMissing(Maven.USER_REPOSITORY.resolve("dev"), idgen.getParent());

    install(idgen, "idgen-parent", ROOT.resolve("pom.xml"), "pom");
    try (DirectoryStream<Path> modules = Files.newDirectoryStream(ROOT, "{idgen-*,test-servers}")) {
      for (Path module : modules) {
        String artifact = module.getFileName().toString();
        install(idgen, artifact, module.resolve("pom.xml"), "pom");
        if (!artifact.equals("idgen-bom")) {
          install(idgen, artifact, jarOf(artifact, ""), "jar");
        }
      }
    }
  }

  static Path jarOf(String module, String suffix) {
    return ROOT.resolve(module + "/target/" + module + "-" + VERSION + suffix + ".jar");
  }

  private static void linkMissing(Path from, Path to) throws IOException {
    try (DirectoryStream<Path> groups = Files.newDirectoryStream(Files.createDirectories(from))) {
      for (Path group : groups) {
        Path link = to.resolve(group.getFileName());
        if (Files.notExists(link)) {
          Files.createSymbolicLink(link, group.toAbsolutePath());
        }
      }
    }
  }

  private static void install(Path group, String artifact, Path file, String extension)
      throws IOException {
    Path directory = Files.createDirectories(group.resolve(artifact).resolve(VERSION));
    Files.copy(file, directory.resolve(artifact + "-" + VERSION + "." + extension));
  }
}
