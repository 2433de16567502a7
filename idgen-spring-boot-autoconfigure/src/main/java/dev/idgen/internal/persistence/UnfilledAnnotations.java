package dev.idgen.internal.persistence;

import dev.idgen.internal.scan.AnnotatedTypes;
import dev.idgen.internal.wrapper.Members;
import java.util.List;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.context.ApplicationContext;

/** Warns of ID annotations in the application's packages that no {@link DataLayer} will fill. */
public final class UnfilledAnnotations {
  private static final Log LOG = LogFactory.getLog(UnfilledAnnotations.class);

  private UnfilledAnnotations() {}

  public static void report(ApplicationContext context) {
    List<DataLayer> layers = context.getBeanProvider(DataLayer.class).stream().toList();
    List<String> unfilled =
        context.getBean(AnnotatedTypes.class).others().stream()
            .filter(UnfilledAnnotations::declaresAnId)
            .filter(type -> layers.stream().noneMatch(layer -> layer.stores(type)))
            .map(Class::getName)
            .toList();
    if (!unfilled.isEmpty()) {
      LOG.warn(
          "These classes have ID annotations, but no supported data layer maps them: "
              + unfilled
              + ". The annotations are filled only when Hibernate, Spring Data JDBC, R2DBC or"
              + " MongoDB, or MyBatis saves the object. With jOOQ, JdbcClient or any other data"
              + " layer they are ignored, so call a generator bean. To write an ID of a DTO as a"
              + " JSON string, use @IdAsString.");
    }
  }

  private static boolean declaresAnId(Class<?> type) {
    return Members.annotated(type, AttributeIds.ANNOTATIONS::contains).stream()
        .anyMatch(found -> found.member().getDeclaringClass() == type);
  }
}
