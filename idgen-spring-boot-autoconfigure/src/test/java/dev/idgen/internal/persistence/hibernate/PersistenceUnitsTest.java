package dev.idgen.internal.persistence.hibernate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.snowflake.SnowflakeGenerator;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.context.ApplicationContext;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;

/** Each persistence unit uses the generators of the application context that created it. */
class PersistenceUnitsTest {
  @TempDir Path directory;

  @Entity(name = "Good")
  static class Good {
    @Id @SnowflakeId Long id;
  }

  @IdWrapper
  record TypedId(long value) {}

  @Entity(name = "Typed")
  static class Typed {
    @Id @GeneratedValue @SnowflakeId TypedId id;
  }

  private static LocalContainerEntityManagerFactoryBean deferredUnit() {
    var unit = Units.of(Units.h2(), Good.class);
    unit.setBootstrapExecutor(new SimpleAsyncTaskExecutor());
    return unit;
  }

  private static long save(ApplicationContext context, String unit) {
    return Units.persist(context.getBean(unit, EntityManagerFactory.class), new Good()).id;
  }

  @Test
  void twoUnitsOneDeferredShareTheirContextsGeneratorAndNotAnothers() {
    Units.application(directory, Good.class)
        .withBean("two", LocalContainerEntityManagerFactoryBean.class, () -> deferredUnit())
        .run(
            context ->
                Units.application(directory, Good.class)
                    .run(
                        other -> {
                          assertThat(
                                  List.of(
                                      save(context, "one"),
                                      save(context, "two"),
                                      save(context, "one")))
                              .isSorted()
                              .doesNotHaveDuplicates();
                          assertThat(save(other, "one") >> 12 & 1023)
                              .isNotEqualTo(save(context, "one") >> 12 & 1023);
                          assertThat(context.getBean(SnowflakeGenerator.class).status().idsMade())
                              .isEqualTo(4);
                          assertThat(
                                  context
                                      .getBeanFactory()
                                      .getDependentBeans("idgenSnowflakeGenerator"))
                              .contains("one", "two");
                        }));
  }

  @Test
  void aUnitOutsideSpringShowsItsModelAndRejectsAnInsertWithTheRemedy() {
    var unit = Units.of(Units.h2(), Good.class, Typed.class);
    unit.afterPropertiesSet();
    try (EntityManagerFactory factory = unit.getObject()) {
      assertThat(factory.getMetamodel().getEntities()).hasSize(2);
      assertThatThrownBy(() -> Units.persist(factory, new Good()))
          .hasMessageContainingAll("Good.id", "IdgenAutoConfiguration");
    }
  }
}
