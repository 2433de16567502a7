package dev.idgen.internal.persistence.hibernate;

import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.hibernate.boot.Metadata;
import org.hibernate.boot.spi.BootstrapContext;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.event.service.spi.EventListenerRegistry;
import org.hibernate.event.spi.EventSource;
import org.hibernate.event.spi.EventType;
import org.hibernate.event.spi.MergeContext;
import org.hibernate.event.spi.MergeEvent;
import org.hibernate.event.spi.MergeEventListener;
import org.hibernate.integrator.spi.Integrator;
import org.hibernate.persister.entity.EntityPersister;
import org.hibernate.proxy.HibernateProxy;
import org.hibernate.service.spi.SessionFactoryServiceRegistry;

/**
 * Keeps a merge from taking a primitive key of 0 for that of a row, and overwriting that row. The
 * entity holds its new ID while it is merged, and 0 again afterwards: a merge changes only the
 * copy.
 */
public final class ZeroKeys implements Integrator {
  /** Weak, because a merge that throws does not reach {@link After}. Its entity keeps the ID. */
  private final Map<MergeEvent, EntityPersister> filled =
      Collections.synchronizedMap(new WeakHashMap<>());

  @Override
  public void integrate(
      Metadata metadata, BootstrapContext context, SessionFactoryImplementor factory) {
    EventListenerRegistry listeners = factory.getEventEngine().getListenerRegistry();
    listeners.prependListeners(EventType.MERGE, new Before());
    listeners.appendListeners(EventType.MERGE, new After());
  }

  /** Hibernate 6.6 has no default for this. */
  @Override
  public void disintegrate(
      SessionFactoryImplementor factory, SessionFactoryServiceRegistry registry) {}

  private interface Listener extends MergeEventListener {
    @Override
    default void onMerge(MergeEvent event, MergeContext cascade) {
      onMerge(event);
    }
  }

  private final class Before implements Listener {
    @Override
    public void onMerge(MergeEvent event) {
      EventSource session = event.getSession();
      Object entity = event.getOriginal();
      if (entity == null
          || entity instanceof HibernateProxy
          || session.getPersistenceContextInternal().isEntryFor(entity)) {
        return;
      }
      EntityPersister persister = session.getEntityPersister(event.getEntityName(), entity);
      if (persister.getGenerator() instanceof HibernateIdGenerator generator) {
        Object key = persister.getIdentifier(entity, session);
        if (key != null && generator.isUnset(key)) {
          persister.setIdentifier(entity, generator.keepOrMake(key), session);
          filled.put(event, persister);
        }
      }
    }
  }

  private final class After implements Listener {
    @Override
    public void onMerge(MergeEvent event) {
      EntityPersister persister = filled.remove(event);
      if (persister != null) {
        persister.setIdentifier(event.getOriginal(), 0L, event.getSession());
      }
    }
  }
}
