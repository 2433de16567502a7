package dev.idgen.internal.persistence.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.annotation.SnowflakeId;
import dev.idgen.annotation.UuidV7;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.Version;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** Mappings that fail at startup or log a warning. */
class StartupChecksTest {
  @TempDir Path directory;

  @Entity
  static class Narrow {
    @Id @SnowflakeId Integer number;
  }

  @Entity
  static class Leftover {
    @Id @GeneratedValue @UuidV7 UUID id;
  }

  @Embeddable
  static class Label {
    @UuidV7 UUID code;
    String street;
  }

  @Entity
  static class Parcel {
    @Id Long id;
    Label label;
  }

  private ApplicationContextRunner app(Class<?> entity) {
    return Units.application(directory, entity);
  }

  @Entity(name = "Guarded")
  static class Guarded {
    @Id @SnowflakeId Long id;
    @Version Long version;
  }

  @Entity(name = "Unguarded")
  static class Unguarded {
    @Id @SnowflakeId Long id;
    @Version long version;
  }

  @Entity(name = "Counted")
  static class Counted {
    @Id @GeneratedValue Long id;
    @UuidV7 UUID reference;
    @Version long version;
  }

  @Test
  @ExtendWith(OutputCaptureExtension.class)
  void onlyAPrimitiveVersionBesideAnAssignableKeyLogsAWarning(CapturedOutput output) {
    for (Class<?> entity : List.of(Guarded.class, Unguarded.class, Counted.class)) {
      app(entity).run(context -> assertThat(context).hasNotFailed());
    }

    assertThat(output.getAll().lines().filter(line -> line.contains("is a primitive")))
        .isNotEmpty() // Schema generation builds the generator a second time.
        .allSatisfy(line -> assertThat(line).contains("Unguarded.version", "Make it a Long"));
  }

  @Test
  void anEmbeddableWhoseUpdatesHibernateWouldDropFailsAtStartup() {
    Units.assertStartupFails(app(Parcel.class), "Label.code", "Move the attribute to the entity");
  }

  @Test
  void aWrongTypeOrALeftoverGeneratedValueFailsAtStartupAndNamesTheAttribute() {
    Units.assertStartupFails(app(Narrow.class), "Narrow.number", "Integer", "[Long, long, String]");
    Units.assertStartupFails(app(Leftover.class), "Leftover.id", "Remove @GeneratedValue");
  }
}
