package dev.idgen.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** The README, the pages under docs, and those for contributors. */
public final class Manual {
  static final Path ROOT = Path.of("..");

  private static final Pattern FENCED = Pattern.compile("(?ms)^ *```(\\w*)\\n(.*?)^ *```");

  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();

  /** Shared, because opening the class path's jars takes longer than compiling a snippet. */
  private static final StandardJavaFileManager FILES =
      JAVAC.getStandardFileManager(null, null, UTF_8);

  record Block(String language, String text) {}

  private Manual() {}

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of("README.md", "CONTRIBUTING.md", "benchmarks/README.md").map(ROOT::resolve),
              docs.filter(file -> file.toString().endsWith(".md")))
          .toList();
    }
  }

  static String page(String name) {
    return read(ROOT.resolve("docs").resolve(name));
  }

  static List<Block> blocks(String page) {
    return FENCED
        .matcher(page)
        .results()
        .map(match -> new Block(match.group(1), match.group(2)))
        .toList();
  }

  /** Returns the first fenced block of a page that has the given words. */
  public static String block(String name, String words) {
    return blocks(page(name)).stream()
        .map(Block::text)
        .filter(text -> text.contains(words))
        .findFirst()
        .orElseThrow();
  }

  /** Compiles an example into {@code directory}, and fails with the compiler's errors. */
  static synchronized void compile(String className, String source, Path directory)
      throws IOException {
    Path file = Files.writeString(directory.resolve(className + ".java"), source);
    StringWriter errors = new StringWriter();
    FILES.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(directory));
    var task =
        JAVAC.getTask(
            errors, FILES, null, List.of("-proc:none"), null, FILES.getJavaFileObjects(file));
    assertThat(task.call()).as(errors::toString).isTrue();
  }

  static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
