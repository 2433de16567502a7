package dev.idgen.internal.persistence.hibernate;

import org.hibernate.boot.Metadata;
import org.hibernate.boot.spi.BootstrapContext;
import org.hibernate.engine.spi.EntityEntry;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.event.service.spi.EventListenerRegistry;
import org.hibernate.event.spi.EventSource;
import org.hibernate.event.spi.EventType;
import org.hibernate.event.spi.FlushEntityEvent;
import org.hibernate.event.spi.FlushEntityEventListener;
import org.hibernate.event.spi.MergeContext;
import org.hibernate.event.spi.MergeEvent;
import org.hibernate.event.spi.MergeEventListener;
import org.hibernate.event.spi.PersistContext;
import org.hibernate.event.spi.PersistEvent;
import org.hibernate.event.spi.PersistEventListener;
import org.hibernate.event.spi.PreInsertEvent;
import org.hibernate.event.spi.PreInsertEventListener;
import org.hibernate.integrator.spi.Integrator;
import org.hibernate.persister.entity.EntityPersister;
import org.hibernate.service.spi.SessionFactoryServiceRegistry;
import org.jspecify.annotations.Nullable;

/**
 * Generates non-key attributes as soon as an entity is persisted or merged.
 *
 * <p>Hibernate would generate them only as it executes the insert. By then it has scheduled the
 * update of an entity that was modified after being persisted, and that update would overwrite the
 * ID with null. So the ID goes into the entity and into the scheduled insert at once. The flush is
 * the last chance, for an entity that became managed in some other way.
 */
public final class ColumnFiller
    implements Integrator,
        PersistEventListener,
        MergeEventListener,
        FlushEntityEventListener,
        PreInsertEventListener {

  @Override
  public void integrate(
      Metadata metadata, BootstrapContext context, SessionFactoryImplementor factory) {
    if (metadata.getEntityBindings().stream()
        .flatMap(entity -> entity.getPropertyClosure().stream())
        .allMatch(column -> column.getValueGeneratorCreator() == null)) {
      return;
    }
    EventListenerRegistry listeners = factory.getEventEngine().getListenerRegistry();
    listeners.appendListeners(EventType.PERSIST, this);
    listeners.appendListeners(EventType.MERGE, this);
    listeners.prependListeners(EventType.FLUSH_ENTITY, this);
    listeners.prependListeners(EventType.PRE_INSERT, this);
  }

  /** Hibernate 6.6 has no default for this. */
  @Override
  public void disintegrate(
      SessionFactoryImplementor factory, SessionFactoryServiceRegistry registry) {}

  @Override
  public void onPersist(PersistEvent event) {
    fill(event.getSession(), event.getObject());
  }

  @Override
  public void onPersist(PersistEvent event, PersistContext cascade) {
    onPersist(event);
  }

  @Override
  public void onMerge(MergeEvent event) {
    fill(event.getSession(), event.getResult());
  }

  @Override
  public void onMerge(MergeEvent event, MergeContext cascade) {
    onMerge(event);
  }

  @Override
  public void onFlushEntity(FlushEntityEvent event) {
    fill(event.getEntity(), event.getEntityEntry());
  }

  /** An IDENTITY key inserts within the save, and Bean Validation looks before Hibernate fills. */
  @Override
  public boolean onPreInsert(PreInsertEvent event) {
    fill(event.getEntity(), event.getPersister(), event.getState());
    return false;
  }

  private static void fill(EventSource session, @Nullable Object entity) {
    if (entity != null) {
      fill(entity, session.getPersistenceContextInternal().getEntry(entity));
    }
  }

  private static void fill(Object entity, @Nullable EntityEntry entry) {
    if (entry != null && !entry.isExistsInDatabase() && entry.getLoadedState() != null) {
      fill(entity, entry.getPersister(), entry.getLoadedState());
    }
  }

  private static void fill(Object entity, EntityPersister persister, Object[] toInsert) {
    persister.forEachAttributeMapping(
        attribute -> {
          int at = attribute.getStateArrayPosition();
          if (attribute.getGenerator() instanceof HibernateIdGenerator generator
              && generator.isUnset(toInsert[at])) {
            toInsert[at] = generator.keepOrMake(attribute.getValue(entity));
            attribute.setValue(entity, toInsert[at]);
          }
        });
  }
}
