package dev.idgen.internal.series;

import dev.idgen.IdConfigurationException;
import dev.idgen.annotation.SeriesNumber;
import dev.idgen.internal.wrapper.Members;
import java.util.stream.Stream;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.util.ClassUtils;

/** Only Hibernate fills a {@link SeriesNumber}. Any other data layer would store null. */
public final class MisplacedNumbers {
  private MisplacedNumbers() {}

  /** Throws if a class has the annotation, and Hibernate will not map it or has no series. */
  public static void refuse(Class<?> type, boolean hasSeries) {
    for (Members.Annotated found : Members.annotated(type, SeriesNumber.class::equals)) {
      if (!hasSeries) {
        throw new IdConfigurationException(
            "@SeriesNumber on "
                + Members.nameOf(found.member())
                + " needs a series, and none is defined.",
            "Set idgen.series." + ((SeriesNumber) found.annotation()).value() + ".pattern.");
      }
      if (found.member().getDeclaringClass() == type && !isForHibernate(type)) {
        throw new IdConfigurationException(
            "@SeriesNumber on %s would stay empty, because Hibernate does not map its class."
                .formatted(Members.nameOf(found.member())),
            "Put it in an @Entity or a @MappedSuperclass. With any other data layer, remove it and"
                + " assign catalog.named(\"%s\").next() from the SeriesCatalog bean."
                    .formatted(((SeriesNumber) found.annotation()).value()));
      }
    }
  }

  private static boolean isForHibernate(Class<?> type) {
    return ClassUtils.isPresent("org.hibernate.Session", type.getClassLoader())
        && Stream.of("jakarta.persistence.Entity", "jakarta.persistence.MappedSuperclass")
            .anyMatch(name -> AnnotatedElementUtils.isAnnotated(type, name));
  }
}
