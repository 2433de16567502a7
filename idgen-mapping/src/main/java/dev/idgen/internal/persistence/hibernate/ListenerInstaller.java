package dev.idgen.internal.persistence.hibernate;

import dev.idgen.internal.persistence.hibernate.type.CurrentKeys;
import dev.idgen.internal.persistence.hibernate.type.KeyGenerators;
import dev.idgen.internal.persistence.hibernate.type.PublicIdMappings;
import jakarta.persistence.EntityManagerFactory;
import java.util.ArrayList;
import java.util.List;
import org.hibernate.SessionFactory;
import org.hibernate.SessionFactoryObserver;
import org.hibernate.boot.Metadata;
import org.hibernate.boot.spi.BootstrapContext;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.event.service.spi.EventListenerRegistry;
import org.hibernate.integrator.spi.Integrator;
import org.hibernate.persister.entity.EntityPersister;
import org.hibernate.service.spi.SessionFactoryServiceRegistry;

/**
 * Adds the event listeners that a persistence unit's entities need, which for most units is none,
 * and reports the annotations that Hibernate has ignored. It waits for the session factory, because
 * only its persisters show which generators are idgen's.
 */
public final class ListenerInstaller implements Integrator {

  @Override
  public void integrate(
      Metadata metadata, BootstrapContext context, SessionFactoryImplementor factory) {
    PublicIdMappings.check(metadata);
    factory.addObserver(
        new SessionFactoryObserver() {
          @Override
          public void sessionFactoryCreated(SessionFactory created) {
            List<EntityPersister> entities = new ArrayList<>();
            factory.getMappingMetamodel().forEachEntityDescriptor(entities::add);
            entities.forEach(KeyGenerators::check);
            EventListenerRegistry listeners = factory.getEventEngine().getListenerRegistry();
            UnsetKeys.install(entities, listeners);
            ColumnFiller.install(entities, listeners);
            CurrentKeys.install(entities, listeners);
            if (factory.getProperties().get(HibernateIdGenerator.SOURCE)
                instanceof HibernateIdGenerator.Source source) {
              // Only JPA's signature is the same in Hibernate 6 and 7.
              EntityManagerFactory unit = factory;
              IgnoredAnnotations.report(unit.getMetamodel().getManagedTypes(), source.generated);
            }
          }
        });
  }

  /** Hibernate 6.6 has no default for this. */
  @Override
  public void disintegrate(
      SessionFactoryImplementor factory, SessionFactoryServiceRegistry registry) {}
}
