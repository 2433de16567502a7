package dev.idgen.internal.persistence.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.annotation.UuidV7;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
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
  static class WithStrategy {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    @SnowflakeId
    Long id;
  }

  @Entity
  static class WithGenerator {
    @Id
    @GeneratedValue(generator = "orders")
    @UuidV7
    UUID id;
  }

  @Entity
  static class OutsideTheKey {
    @Id Long id;
    @GeneratedValue @UuidV7 UUID reference;
  }

  @Entity(name = "AlwaysGenerated")
  static class AlwaysGenerated {
    @Id @GeneratedValue @SnowflakeId Long id;
    @Version long version;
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
    for (Class<?> entity :
        List.of(Guarded.class, Unguarded.class, Counted.class, AlwaysGenerated.class)) {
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
  void aWrongTypeFailsAtStartupAndNamesTheAttribute() {
    Units.assertStartupFails(app(Narrow.class), "Narrow.number", "Integer", "[Long, long, String]");
  }

  @Test
  void aGeneratedValueThatAsksForAnotherGeneratorFailsAtStartup() {
    Units.assertStartupFails(app(WithStrategy.class), "WithStrategy.id", "IDENTITY", "Remove");
    Units.assertStartupFails(app(WithGenerator.class), "WithGenerator.id", "orders", "Remove");
  }

  @Test
  void aGeneratedValueOnANonKeyAttributeFailsAtStartup() {
    app(OutsideTheKey.class)
        .run(
            context ->
                assertThat(context)
                    .getFailure()
                    .hasMessageContainingAll("OutsideTheKey.reference", "@GeneratedValue"));
  }

  /** Local types, because a scan for wrappers would find a nested one in every context. */
  @Test
  void aTypeThatCannotBeAWrapperOrHoldTheIdFailsAtStartup() {
    @IdWrapper
    record Pair(long left, long right) {}
    @Entity
    class WithPair {
      @Id Long id;

      @SuppressWarnings("unused") // Hibernate reads it.
      Pair pair;
    }
    @IdWrapper
    record Token(UUID value) {}
    @Entity
    class WithToken {
      @Id @SnowflakeId Token id;
    }

    Units.assertStartupFails(app(WithPair.class), "Pair cannot be an @IdWrapper", "[left, right]");
    Units.assertStartupFails(app(WithToken.class), "WithToken.id", "Token", "[Long, long, String]");
  }
}
