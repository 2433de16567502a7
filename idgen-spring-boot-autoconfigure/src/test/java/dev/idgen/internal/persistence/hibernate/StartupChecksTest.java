package dev.idgen.internal.persistence.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.PublicId;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.annotation.Ulid;
import dev.idgen.annotation.UuidV7;
import dev.idgen.publicid.PublicIds;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Version;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.annotations.TenantId;
import org.hibernate.type.SqlTypes;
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

  @Entity
  static class OnAParameter {
    @Id String id;

    OnAParameter(@PublicId("ord") String id) {
      this.id = id;
    }
  }

  /** Local types, because the scan would refuse a nested one in every context. */
  @Test
  @SuppressWarnings({"unused", "EffectivelyPrivate"}) // Only Hibernate reads the members.
  void aPublicIdThatWouldNotBeConvertedFailsAtStartup() {
    @Entity
    class OnANumber {
      @Id
      @SnowflakeId
      @PublicId("ord")
      Long id;
    }
    @Entity
    class OnNumbers {
      @Id Long id;

      @ElementCollection
      @PublicId("ord")
      List<Long> orders;
    }
    @Entity
    class OnAColumn {
      @Id Long id;

      @PublicId("ord")
      long parent;
    }
    @Entity
    class OnAGetter {
      @Id String id;

      @PublicId("ord")
      public String getId() {
        return id;
      }
    }
    @Entity
    class OnAVarchar {
      @Id
      @JdbcTypeCode(SqlTypes.VARCHAR)
      @PublicId("ord")
      String id;
    }
    @Entity
    class OnAnArray {
      @Id Long id;

      @PublicId("ord")
      List<String> orders;
    }
    @Entity
    class OnATenant {
      @Id Long id;

      @TenantId
      @PublicId("shop")
      String shop;
    }
    @Entity
    class OnAUlid {
      @Id
      @Ulid
      @PublicId("ord")
      String id;
    }

    for (Class<?> entity : List.of(OnANumber.class, OnNumbers.class, OnAColumn.class)) {
      Units.assertStartupFails(app(entity), entity.getSimpleName(), "Change the long to a String");
    }
    Units.assertStartupFails(app(OnAGetter.class), "OnAGetter.id", "on the field");
    Units.assertStartupFails(app(OnAParameter.class), "OnAParameter.id", "@field:PublicId");
    Units.assertStartupFails(app(OnAVarchar.class), "OnAVarchar.id", "not numeric");
    Units.assertStartupFails(app(OnAnArray.class), "OnAnArray.orders", "Use a typed ID");
    Units.assertStartupFails(app(OnATenant.class), "OnATenant.shop", "Use a typed ID");
    Units.assertStartupFails(app(OnAUlid.class), "OnAUlid.id", "@SnowflakeId or @RangeId");
    Units.assertStartupFails(
        app(PublicKeysTest.Store.class).withPropertyValues("idgen.public-id.keys="), "need a key");
  }

  @IdWrapper
  record Serial(long value) {}

  @Test
  void aKeyThatHibernateWouldGenerateAsABareValueFailsAtStartup() {
    @Entity
    class Forgotten {
      @Id
      @GeneratedValue
      @PublicId("ord")
      String id;
    }
    @Entity
    class FromASequence {
      @Id
      @GeneratedValue(strategy = GenerationType.SEQUENCE)
      @PublicId("ord")
      String id;
    }
    @Entity
    class FromATable {
      @Id
      @GeneratedValue(strategy = GenerationType.TABLE)
      Serial id;
    }

    for (Class<?> entity : List.of(Forgotten.class, FromASequence.class, FromATable.class)) {
      Units.assertStartupFails(app(entity), entity.getSimpleName(), "such as @SnowflakeId");
    }
  }

  @Entity(name = "ByIdentity")
  static class ByIdentity {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    @PublicId("ord")
    String id;
  }

  @Test
  void anIdentityColumnGivesAPublicKey() {
    app(ByIdentity.class)
        .run(
            context -> {
              ByIdentity row =
                  Units.persist(context.getBean(EntityManagerFactory.class), new ByIdentity());
              assertThat(context.getBean(PublicIds.class).decode("ord", row.id)).isEqualTo(1);
            });
  }
}
