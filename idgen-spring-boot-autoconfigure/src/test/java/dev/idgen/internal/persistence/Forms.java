package dev.idgen.internal.persistence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.PublicId;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import javax.tools.ToolProvider;

/** A typed ID of each kind, and a compiler for a model that differs only in its IDs' type. */
public final class Forms {
  @IdWrapper
  public record Serial(long value) {
    @Override
    public String toString() {
      return String.valueOf(value);
    }
  }

  @IdWrapper
  public record Token(UUID value) {
    @Override
    public String toString() {
      return value.toString();
    }
  }

  @IdWrapper
  public record Code(String value) {}

  @IdWrapper
  public record Sealed(@PublicId("ord") String value) {}

  /** A row and its published ID under a key, as in {@code PublicIdsTest}: version 1. */
  public static final long NUMBER = 264905529753600000L;

  public static final String TEXT = "ord_4MaKhWlhn3rVKtIE1gxHh1";
  public static final String KEY = "AAECAwQFBgcICQoLDA0ODw==";
  public static final String OTHER_KEY = "EBESExQVFhcYGRobHB0eHw==";

  private Forms() {}

  /** Each source holds a class {@code Model}, in a package of its own. */
  public static URLClassLoader compile(Path directory, String... sources) throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-parameters", "-d", directory.toString()));
    for (int i = 0; i < sources.length; i++) {
      Path file = Files.createDirectories(directory.resolve("source" + i)).resolve("Model.java");
      arguments.add(Files.writeString(file, sources[i]).toString());
    }
    String[] command = arguments.toArray(String[]::new);
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, command)).isZero();
    return new URLClassLoader(new URL[] {directory.toUri().toURL()}, Forms.class.getClassLoader());
  }
}
