package dev.idgen.internal.persistence.hibernate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.hibernate.event.service.spi.EventListenerGroup;
import org.hibernate.event.service.spi.EventListenerRegistry;
import org.hibernate.event.spi.EventSource;
import org.hibernate.event.spi.EventType;
import org.hibernate.event.spi.MergeContext;
import org.hibernate.event.spi.MergeEvent;
import org.hibernate.event.spi.MergeEventListener;
import org.hibernate.event.spi.PersistContext;
import org.hibernate.event.spi.PersistEvent;
import org.hibernate.event.spi.PersistEventListener;
import org.hibernate.persister.entity.EntityPersister;
import org.hibernate.proxy.HibernateProxy;
import org.jspecify.annotations.Nullable;

/**
 * Keeps Hibernate from mistaking an unset key for the key of a row, and overwriting that row or
 * rejecting the entity as detached. While Hibernate handles the entity, an empty string is replaced
 * with null, and a primitive's 0 with a new ID. A merge then restores the unset value, because it
 * must change only the copy.
 */
final class UnsetKeys implements MergeEventListener, PersistEventListener {
  private final Map<EntityPersister, HibernateIdGenerator> generators;
  private final List<MergeEventListener> mergeListeners;

  private UnsetKeys(
      Map<EntityPersister, HibernateIdGenerator> generators,
      List<MergeEventListener> mergeListeners) {
    this.generators = generators;
    this.mergeListeners = mergeListeners;
  }

  static void install(List<EntityPersister> entities, EventListenerRegistry registry) {
    Map<EntityPersister, HibernateIdGenerator> generators = new HashMap<>();
    for (EntityPersister entity : entities) {
      // With @GeneratedValue, Hibernate itself treats a primitive's 0 as unset.
      if (entity.getGenerator() instanceof HibernateIdGenerator generator
          && (generator.isText()
              || (generator.isPrimitive() && generator.allowAssignedIdentifiers()))) {
        generators.put(entity, generator);
      }
    }
    if (generators.isEmpty()) {
      return;
    }
    EventListenerGroup<MergeEventListener> merge = registry.getEventListenerGroup(EventType.MERGE);
    List<MergeEventListener> existing = new ArrayList<>();
    merge.fireEventOnEachListener(existing, (listener, list) -> list.add(listener));
    UnsetKeys keys = new UnsetKeys(generators, existing);
    merge.clearListeners();
    merge.appendListener(keys);
    if (!generators.values().stream().allMatch(HibernateIdGenerator::allowAssignedIdentifiers)) {
      registry.getEventListenerGroup(EventType.PERSIST).prependListener(keys);
      registry.getEventListenerGroup(EventType.PERSIST_ONFLUSH).prependListener(keys);
    }
  }

  @Override
  public void onPersist(PersistEvent event) {
    replaceUnsetKey(event.getSession(), event.getEntityName(), event.getObject());
  }

  @Override
  public void onPersist(PersistEvent event, PersistContext cascade) {
    onPersist(event);
  }

  @Override
  public void onMerge(MergeEvent event) {
    merge(event, listener -> listener.onMerge(event));
  }

  @Override
  public void onMerge(MergeEvent event, MergeContext cascade) {
    merge(event, listener -> listener.onMerge(event, cascade));
  }

  private void merge(MergeEvent event, Consumer<MergeEventListener> call) {
    EventSource session = event.getSession();
    Object entity = event.getOriginal();
    Object unset = replaceUnsetKey(session, event.getEntityName(), entity);
    try {
      mergeListeners.forEach(call);
    } finally {
      if (unset != null) {
        session
            .getEntityPersister(event.getEntityName(), entity)
            .setIdentifier(entity, unset, session);
      }
    }
  }

  /** Returns the value that it replaced, if any. */
  private @Nullable Object replaceUnsetKey(
      EventSource session, @Nullable String entityName, @Nullable Object entity) {
    if (entity == null
        || entity instanceof HibernateProxy
        || session.getPersistenceContextInternal().isEntryFor(entity)) {
      return null;
    }
    EntityPersister persister = session.getEntityPersister(entityName, entity);
    HibernateIdGenerator generator = generators.get(persister);
    if (generator == null) {
      return null;
    }
    Object key = persister.getIdentifier(entity, session);
    if (key == null || !generator.isUnset(key)) {
      return null;
    }
    persister.setIdentifier(
        entity, generator.isPrimitive() ? generator.keepOrGenerate(key) : null, session);
    return key;
  }
}
