package dev.idgen.internal.persistence.hibernate.series.events;

import dev.idgen.IdConfigurationException;
import dev.idgen.annotation.SeriesNumber;
import dev.idgen.internal.wrapper.Members;
import dev.idgen.series.Series;
import dev.idgen.series.SeriesCatalog;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.metamodel.EmbeddableType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.hibernate.SessionFactory;
import org.hibernate.SessionFactoryObserver;
import org.hibernate.boot.Metadata;
import org.hibernate.boot.spi.BootstrapContext;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.integrator.spi.Integrator;
import org.hibernate.persister.entity.EntityPersister;
import org.hibernate.service.spi.SessionFactoryServiceRegistry;

/**
 * Checks a unit's {@link SeriesNumber} attributes, and adds their listener if there are any. It
 * passes over a unit with no catalog, which a tool may have built only to read its model.
 */
public final class SeriesIntegrator implements Integrator {
  /** The JPA property that holds the {@link SeriesCatalog}. */
  public static final String CATALOG = "dev.idgen.series.catalog";

  /** The optional JPA property that holds a {@link Reach}. */
  public static final String REACH = "dev.idgen.series.reach";

  /** Throws if a series is not in the database of the unit's transactions. */
  public interface Reach {
    void check(Series series);
  }

  @Override
  public void integrate(
      Metadata metadata, BootstrapContext context, SessionFactoryImplementor factory) {
    factory.addObserver(
        new SessionFactoryObserver() {
          @Override
          public void sessionFactoryCreated(SessionFactory created) {
            if (factory.getProperties().get(CATALOG) instanceof SeriesCatalog catalog) {
              refuseEmbeddables(factory);
              install(factory, catalog);
            }
          }
        });
  }

  /** Only JPA's signature for the metamodel is the same in Hibernate 6 and 7. */
  private static void refuseEmbeddables(EntityManagerFactory unit) {
    for (EmbeddableType<?> type : unit.getMetamodel().getEmbeddables()) {
      List<Members.Annotated> found = annotatedIn(type.getJavaType());
      if (!found.isEmpty()) {
        throw new IdConfigurationException(
            "@SeriesNumber on " + Members.nameOf(found.get(0).member()) + " is in an embeddable.",
            "Move the attribute to the entity, or assign it from the SeriesCatalog.");
      }
    }
  }

  private static void install(SessionFactoryImplementor factory, SeriesCatalog catalog) {
    Map<EntityPersister, List<SeriesColumn>> columns = new HashMap<>();
    factory
        .getMappingMetamodel()
        .forEachEntityDescriptor(
            entity -> {
              // Records and Lombok annotate both a field and its getter.
              Map<String, SeriesColumn> byProperty = new HashMap<>();
              for (Members.Annotated each : annotatedIn(entity.getMappedClass())) {
                byProperty.computeIfAbsent(
                    Members.propertyOf(each.member()),
                    property -> new SeriesColumn(entity, each, catalog));
              }
              if (!byProperty.isEmpty()) {
                columns.put(entity, new ArrayList<>(byProperty.values()));
              }
            });
    if (factory.getProperties().get(REACH) instanceof Reach reach) {
      columns.values().stream().flatMap(List::stream).forEach(each -> reach.check(each.series));
    }
    if (!columns.isEmpty()) {
      new SeriesListener(catalog, columns).install(factory.getEventEngine().getListenerRegistry());
    }
  }

  private static List<Members.Annotated> annotatedIn(Class<?> type) {
    return Members.annotated(type, SeriesNumber.class::equals);
  }

  /** Hibernate 6.6 has no default for this. */
  @Override
  public void disintegrate(
      SessionFactoryImplementor factory, SessionFactoryServiceRegistry registry) {}
}
