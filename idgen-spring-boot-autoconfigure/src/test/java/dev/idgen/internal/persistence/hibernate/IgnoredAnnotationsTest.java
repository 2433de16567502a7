package dev.idgen.internal.persistence.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.annotation.SnowflakeId;
import dev.idgen.annotation.Ulid;
import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;

/** Annotations in mapped classes for which Hibernate generates nothing. */
@ExtendWith(OutputCaptureExtension.class)
class IgnoredAnnotationsTest {
  private static final String WARNING = "Hibernate ignores";

  @TempDir Path directory;

  @Entity(name = "OnGetters")
  static class OnGetters {
    @Id @GeneratedValue Long id;
    String code;

    @SnowflakeId
    Long getId() {
      return id;
    }

    @Ulid
    String getCode() {
      return code;
    }
  }

  @Embeddable
  static class Line {
    @Ulid String code;
    String text;
  }

  @Entity(name = "WithLines")
  static class WithLines {
    @Id @SnowflakeId Long id;
    @ElementCollection List<Line> lines = new ArrayList<>();
  }

  @MappedSuperclass
  static class Base {
    @Id @SnowflakeId Long id;
  }

  @Entity(name = "OnBoth")
  static class OnBoth extends Base {
    @Ulid String code;

    @Ulid
    String getCode() {
      return code;
    }
  }

  @Embeddable
  static class Key {
    @SnowflakeId Long part;
    String region;
  }

  @Entity(name = "Composite")
  static class Composite {
    @EmbeddedId Key key;
  }

  @Test
  void eachIgnoredAnnotationIsNamedAndTheApplicationStarts(CapturedOutput output) {
    Units.application(directory, OnGetters.class, WithLines.class)
        .run(
            context -> {
              WithLines entity = new WithLines();
              Line line = new Line();
              line.text = "one";
              entity.lines.add(line);
              Units.persist(context.getBean(EntityManagerFactory.class), entity);
              assertThat(line.code).isNull();
            });

    assertThat(output.getAll().lines().filter(line -> line.contains(WARNING)))
        .singleElement()
        .asString()
        .contains("OnGetters.getId", "OnGetters.getCode", "Line.code")
        .doesNotContain("WithLines.id");
  }

  @Test
  void filledAnnotationsLogNoWarning(CapturedOutput output) {
    Units.application(directory, OnBoth.class, Composite.class)
        .run(context -> assertThat(context).hasNotFailed());

    assertThat(output).doesNotContain(WARNING);
  }

  @Test
  void aDeferredBootstrapIsReportedWhenItEnds(CapturedOutput output) {
    var unit = Units.of(Units.h2(), OnGetters.class, OnBoth.class);
    unit.setBootstrapExecutor(new SimpleAsyncTaskExecutor());

    new ApplicationContextRunner()
        .withConfiguration(AutoConfigurations.of(IdgenAutoConfiguration.class))
        .withPropertyValues(Units.settings(directory))
        .withBean(LocalContainerEntityManagerFactoryBean.class, () -> unit)
        .run(context -> assertThat(unit.getNativeEntityManagerFactory().isOpen()).isTrue());

    assertThat(output).contains(WARNING, "OnGetters.getId").doesNotContain("OnBoth.", "Base.id");
  }
}
