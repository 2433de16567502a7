package dev.idgen.internal.persistence.hibernate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.hibernate.engine.spi.EntityEntry;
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
import org.hibernate.metamodel.mapping.AttributeMapping;
import org.hibernate.persister.entity.EntityPersister;
import org.jspecify.annotations.Nullable;

/**
 * Generates non-key attributes as soon as an entity is persisted or merged.
 *
 * <p>Hibernate would generate them only as it executes the insert. By then it has scheduled the
 * update of an entity that was modified after being persisted, and that update would overwrite the
 * ID with null. So the ID goes into the entity and into the scheduled insert at once. The flush is
 * the last chance, for an entity that became managed in some other way.
 */
final class ColumnFiller
    implements PersistEventListener,
        MergeEventListener,
        FlushEntityEventListener,
        PreInsertEventListener {
  private record Column(AttributeMapping attribute, HibernateIdGenerator generator) {}

  private final Map<EntityPersister, List<Column>> columns;

  private ColumnFiller(Map<EntityPersister, List<Column>> columns) {
    this.columns = columns;
  }

  static void install(List<EntityPersister> entities, EventListenerRegistry listeners) {
    Map<EntityPersister, List<Column>> columns = new HashMap<>();
    for (EntityPersister entity : entities) {
      entity.forEachAttributeMapping(
          attribute -> {
            if (attribute.getGenerator() instanceof HibernateIdGenerator generator) {
              columns
                  .computeIfAbsent(entity, key -> new ArrayList<>())
                  .add(new Column(attribute, generator));
            }
          });
    }
    if (columns.isEmpty()) {
      return;
    }
    ColumnFiller filler = new ColumnFiller(columns);
    listeners.appendListeners(EventType.PERSIST, filler);
    listeners.appendListeners(EventType.MERGE, filler);
    listeners.prependListeners(EventType.FLUSH_ENTITY, filler);
    listeners.prependListeners(EventType.PRE_INSERT, filler);
  }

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

  /**
   * With an IDENTITY key the insert runs during persist, and Bean Validation runs before
   * generation.
   */
  @Override
  public boolean onPreInsert(PreInsertEvent event) {
    fill(event.getEntity(), event.getPersister(), event.getState());
    return false;
  }

  private void fill(EventSource session, @Nullable Object entity) {
    if (entity != null) {
      fill(entity, session.getPersistenceContextInternal().getEntry(entity));
    }
  }

  private void fill(Object entity, @Nullable EntityEntry entry) {
    if (entry != null && !entry.isExistsInDatabase() && entry.getLoadedState() != null) {
      fill(entity, entry.getPersister(), entry.getLoadedState());
    }
  }

  private void fill(Object entity, EntityPersister persister, Object[] toInsert) {
    for (Column column : columns.getOrDefault(persister, List.of())) {
      int at = column.attribute.getStateArrayPosition();
      if (column.generator.isUnset(toInsert[at])) {
        toInsert[at] = column.generator.keepOrGenerate(column.attribute.getValue(entity));
        column.attribute.setValue(entity, toInsert[at]);
      }
    }
  }
}
