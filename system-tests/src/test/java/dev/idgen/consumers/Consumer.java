package dev.idgen.consumers;

import static java.util.Map.entry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathNodes;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;

/** One module of src/consumers on one line of Spring Boot, which is a profile of its pom. */
record Consumer(String module, String line) {
  private static final Path SOURCES = Path.of("src/consumers");

  /** What a user changes between the two lines of Boot, none of which is idgen's. */
  private static final Map<String, String> TO_BOOT_3 =
      Map.ofEntries(
          entry("<version>4.2.0<", "<version>3.5.16<"),
          entry("JacksonJsonSerializer", "JsonSerializer"),
          entry("JacksonJsonMessageConverter", "Jackson2JsonMessageConverter"),
          entry("boot.data.jpa.test.autoconfigure", "boot.test.autoconfigure.orm.jpa"),
          entry("boot.data.jdbc.test.autoconfigure", "boot.test.autoconfigure.data.jdbc"),
          entry("boot.data.mongodb.test.autoconfigure", "boot.test.autoconfigure.data.mongo"),
          entry("boot.data.r2dbc.test.autoconfigure", "boot.test.autoconfigure.data.r2dbc"),
          entry("boot.r2dbc.autoconfigure", "boot.autoconfigure.r2dbc"),
          entry("boot.data.redis.test.autoconfigure", "boot.test.autoconfigure.data.redis"),
          entry("boot.jdbc.test.autoconfigure", "boot.test.autoconfigure.jdbc"),
          entry("boot.webmvc.test.autoconfigure", "boot.test.autoconfigure.web.servlet"),
          entry("boot.webflux.test.autoconfigure", "boot.test.autoconfigure.web.reactive"));

  static List<Consumer> all() throws XPathExpressionException {
    List<Consumer> all = new ArrayList<>();
    for (String line : List.of("boot4", "boot3")) {
      XPathNodes modules =
          XPathFactory.newDefaultInstance()
              .newXPath()
              .evaluateExpression(
                  "/*/*[name()='modules']/* | /*/*/*[*='" + line + "']/*[name()='modules']/*",
                  new InputSource(SOURCES.resolve("pom.xml").toString()),
                  XPathNodes.class);
      for (Node module : modules) {
        all.add(new Consumer(module.getTextContent(), line));
      }
    }
    return all;
  }

  /** Makes a project outside the checkout, so that it inherits nothing from idgen's own build. */
  void copyTo(Path project) throws IOException {
    copy(SOURCES, project);
    copy(Path.of("../.mvn"), project.resolve(".mvn"));
    copy(
        Path.of("../idgen-spring-boot-autoconfigure/src/test/java"),
        project.resolve("autoconfigure-tests/src/test/java"));
  }

  boolean mentions(String text) throws IOException {
    return textOf(SOURCES.resolve(module)).contains(text);
  }

  static String textOf(Path directory) throws IOException {
    StringBuilder text = new StringBuilder();
    for (Path file : filesIn(directory)) {
      text.append(Files.readString(file));
    }
    return text.toString();
  }

  private void copy(Path from, Path to) throws IOException {
    Map<String, String> changes = line.equals("boot3") ? TO_BOOT_3 : Map.of();
    for (Path file : filesIn(from)) {
      String text = Files.readString(file);
      for (Map.Entry<String, String> change : changes.entrySet()) {
        text = text.replace(change.getKey(), change.getValue());
      }
      Path copy = to.resolve(from.relativize(file));
      Files.createDirectories(copy.getParent());
      Files.writeString(copy, text);
    }
  }

  private static List<Path> filesIn(Path directory) throws IOException {
    try (Stream<Path> all = Files.walk(directory)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }

  @Override
  public String toString() {
    return module + ":" + line;
  }
}
