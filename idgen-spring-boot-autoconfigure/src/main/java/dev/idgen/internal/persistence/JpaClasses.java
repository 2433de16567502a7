package dev.idgen.internal.persistence;

import static org.springframework.context.ConfigurableApplicationContext.LOAD_TIME_WEAVER_BEAN_NAME;

import dev.idgen.annotation.FlakeId;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.internal.scan.AnnotatedTypes;
import dev.idgen.internal.wrapper.Members;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Entity;
import jakarta.persistence.MappedSuperclass;
import java.util.Set;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.instrument.classloading.InstrumentationLoadTimeWeaver;

/** Knows JPA's classes by their annotations, because the metamodel would wait for the bootstrap. */
public final class JpaClasses implements DataLayer {

  @Override
  public boolean stores(Class<?> type) {
    return type.isAnnotationPresent(Entity.class)
        || type.isAnnotationPresent(MappedSuperclass.class)
        || type.isAnnotationPresent(Embeddable.class);
  }

  /**
   * Claims the entities' machine IDs before Hibernate starts, so that the probation passes during
   * its bootstrap. A weaver must see each entity before it is loaded, so with one they wait.
   */
  public static void claimEarly(BeanFactory beans, AttributeIds ids) {
    if (beans.containsBean(LOAD_TIME_WEAVER_BEAN_NAME)
        || InstrumentationLoadTimeWeaver.isInstrumentationAvailable()) {
      return;
    }
    Set<Class<?>> leased = Set.of(SnowflakeId.class, FlakeId.class);
    for (Class<?> type : beans.getBean(AnnotatedTypes.class).others()) {
      if (type.isAnnotationPresent(Entity.class)
          || type.isAnnotationPresent(MappedSuperclass.class)) {
        for (Members.Annotated each : Members.annotated(type, leased::contains)) {
          ids.generatorFor(each.annotation(), null, String.class, Members.nameOf(each.member()));
        }
      }
    }
  }
}
