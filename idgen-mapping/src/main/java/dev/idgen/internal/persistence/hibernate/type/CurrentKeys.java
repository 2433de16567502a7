package dev.idgen.internal.persistence.hibernate.type;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.event.service.spi.EventListenerRegistry;
import org.hibernate.event.spi.EventType;
import org.hibernate.event.spi.LoadEvent;
import org.hibernate.event.spi.LoadEventListener;
import org.hibernate.persister.entity.EntityPersister;
import org.hibernate.type.BasicType;
import org.hibernate.type.CompositeType;
import org.hibernate.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * Loads by a public ID's current text. Hibernate gives an entity the key that it was asked for,
 * which after a rotation may be an old text.
 */
public final class CurrentKeys implements LoadEventListener {
  private final Map<String, Type> keys = new HashMap<>();

  private CurrentKeys() {}

  public static void install(List<EntityPersister> entities, EventListenerRegistry registry) {
    CurrentKeys listener = new CurrentKeys();
    for (EntityPersister entity : entities) {
      if (isPublic(entity.getIdentifierType())) {
        listener.keys.put(entity.getEntityName(), entity.getIdentifierType());
      }
    }
    if (!listener.keys.isEmpty()) {
      registry.getEventListenerGroup(EventType.LOAD).prependListener(listener);
    }
  }

  private static boolean isPublic(Type type) {
    return type instanceof CompositeType composite
        ? Stream.of(composite.getSubtypes()).anyMatch(CurrentKeys::isPublic)
        : type instanceof BasicType<?> basic
            && basic.getJavaTypeDescriptor() instanceof IdJavaType<?> id
            && id.stored().isPublic();
  }

  @Override
  public void onLoad(LoadEvent event, LoadType loadType) {
    Type key = keys.get(event.getEntityClassName());
    if (key != null) {
      event.setEntityId(current(key, event.getEntityId(), event.getSession()));
    }
  }

  @SuppressWarnings("ReferenceEquality") // The same instance means that nothing has changed.
  private static @Nullable Object current(
      Type type, @Nullable Object key, SharedSessionContractImplementor session) {
    if (key == null || !type.getReturnedClass().isInstance(key) || !isPublic(type)) {
      return key;
    }
    if (!(type instanceof CompositeType composite)) {
      return ((IdJavaType<?>) ((BasicType<?>) type).getJavaTypeDescriptor()).stored().current(key);
    }
    @Nullable Object[] parts = composite.getPropertyValues(key).clone();
    boolean changed = false;
    for (int i = 0; i < parts.length; i++) {
      Object part = current(composite.getSubtypes()[i], parts[i], session);
      changed |= part != parts[i];
      parts[i] = part;
    }
    return changed
        ? composite.replacePropertyValues(type.deepCopy(key, session.getFactory()), parts, session)
        : key;
  }
}
