package dev.idgen.internal.persistence.data;

import static java.util.Objects.requireNonNull;

import dev.idgen.internal.persistence.DataLayer;
import dev.idgen.internal.persistence.GeneratedAttribute;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.core.CollectionFactory;
import org.springframework.data.mapping.PersistentProperty;
import org.springframework.data.mapping.PersistentPropertyAccessor;

/**
 * Fills the annotated properties of a Spring Data aggregate, including its nested entities. An
 * immutable entity is copied. Subclasses call it before conversion, when Spring Data has already
 * chosen between an insert and an update.
 */
abstract class EntityFiller implements DataLayer, SmartInitializingSingleton {
  final EntityPlans plans;

  EntityFiller(EntityPlans plans) {
    this.plans = plans;
  }

  /** Makes a misplaced annotation or an unavailable machine ID fail at startup. */
  @Override
  public void afterSingletonsInstantiated() {
    for (EntityPlan plan : plans.planKnownEntities()) {
      checkStored(plan);
      plan.generated().values().forEach(GeneratedAttribute::generator);
    }
  }

  /** Refuses an entity whose mapping does not suit what is already stored. */
  void checkStored(EntityPlan plan) {}

  /** Returns the key, if it is one to generate and holds the 0 that clients post for a new row. */
  @Nullable Object zeroKeyOf(Object aggregate) {
    EntityPlan plan = plans.planFor(aggregate.getClass());
    PersistentProperty<?> key = plan == null ? null : plan.entity().getIdProperty();
    GeneratedAttribute attribute = plan == null ? null : plan.generated().get(key);
    if (key == null || attribute == null) {
      return null;
    }
    Object value = key.getOwner().getPropertyAccessor(aggregate).getProperty(key);
    return attribute.isZero(value) && !attribute.isUnset(value) ? value : null;
  }

  boolean isNewWithKeyZero(Object aggregate) {
    return zeroKeyOf(aggregate) != null
        && requireNonNull(plans.planFor(aggregate.getClass())).entity().isNew(aggregate);
  }

  /** Replaces the key of an aggregate that has a {@link #zeroKeyOf}. */
  Object withNewKey(Object aggregate) {
    EntityPlan plan = requireNonNull(plans.planFor(aggregate.getClass()));
    PersistentProperty<?> key = plan.entity().getRequiredIdProperty();
    Object id = requireNonNull(plan.generated().get(key)).generator().nextId();
    return Entities.with(plan.entity(), aggregate, Collections.singletonMap(key, id));
  }

  @Override
  public boolean stores(Class<?> declaringClass) {
    return plans.isKnown(declaringClass);
  }

  /** Returns whether {@link #fill} would generate an ID. This calls no generator. */
  boolean needsIds(Object aggregate) {
    return needsIds(aggregate, Collections.newSetFromMap(new IdentityHashMap<>()));
  }

  private boolean needsIds(@Nullable Object value, Set<Object> seen) {
    if (value == null || !seen.add(value)) {
      return false;
    }
    Collection<?> elements = elementsOf(value);
    if (elements != null) {
      return elements.stream().anyMatch(element -> needsIds(element, seen));
    }
    EntityPlan plan = plans.planFor(value.getClass());
    if (plan == null) {
      return false;
    }
    PersistentPropertyAccessor<Object> accessor = plan.entity().getPropertyAccessor(value);
    return plan.generated().entrySet().stream()
            .anyMatch(each -> each.getValue().isUnset(accessor.getProperty(each.getKey())))
        || plan.nested().stream().anyMatch(each -> needsIds(accessor.getProperty(each), seen));
  }

  Object fill(Object aggregate) {
    return fill(aggregate, Collections.newSetFromMap(new IdentityHashMap<>()));
  }

  /** The path holds the enclosing entities, so that a back reference ends the recursion. */
  private Object fill(Object bean, Set<Object> path) {
    EntityPlan plan = plans.planFor(bean.getClass());
    if (plan == null || !path.add(bean)) {
      return bean;
    }
    PersistentPropertyAccessor<Object> accessor = plan.entity().getPropertyAccessor(bean);
    Map<PersistentProperty<?>, @Nullable Object> changes = new LinkedHashMap<>();
    plan.generated()
        .forEach(
            (property, attribute) -> {
              if (attribute.isUnset(accessor.getProperty(property))) {
                changes.put(property, attribute.generator().nextId());
              }
            });
    for (PersistentProperty<?> property : plan.nested()) {
      Object value = accessor.getProperty(property);
      Object filled = value == null ? null : fillWithin(value, property.getType(), path);
      if (filled != value) {
        changes.put(property, filled);
      }
    }
    path.remove(bean);
    return changes.isEmpty() ? bean : Entities.with(plan.entity(), bean, changes);
  }

  /** Returns the same value if nothing in it had to be copied. */
  private Object fillWithin(Object value, Class<?> type, Set<Object> path) {
    Collection<?> elements = elementsOf(value);
    if (elements == null) {
      return fill(value, path);
    }
    List<Object> filled = fillAll(elements, path);
    if (filled == null) {
      return value;
    }
    if (value instanceof Object[] array) {
      return filled.toArray(array.clone());
    }
    if (value instanceof Map<?, ?> entries) {
      Map<Object, Object> copy = CollectionFactory.createApproximateMap(entries, filled.size());
      if (!type.isInstance(copy)) {
        copy = CollectionFactory.createMap(type, filled.size());
      }
      Iterator<Object> values = filled.iterator();
      for (Object key : entries.keySet()) {
        copy.put(key, values.next());
      }
      return copy;
    }
    Collection<Object> copy = CollectionFactory.createApproximateCollection(value, filled.size());
    if (!type.isInstance(copy)) {
      copy = CollectionFactory.createCollection(type, filled.size());
    }
    copy.addAll(filled);
    return copy;
  }

  /** Returns null for a value that is not a collection, an array or a map. */
  private static @Nullable Collection<?> elementsOf(Object value) {
    if (value instanceof Object[] array) {
      return Arrays.asList(array);
    }
    if (value instanceof Map<?, ?> map) {
      return map.values();
    }
    return value instanceof Collection<?> collection ? collection : null;
  }

  private @Nullable List<Object> fillAll(Collection<?> elements, Set<Object> path) {
    List<Object> filled = new ArrayList<>();
    boolean copied = false;
    for (Object element : elements) {
      Object result = element == null ? null : fillWithin(element, Object.class, path);
      // A set loses an element whose hash code changes.
      copied |=
          result != element
              || (result != null && elements instanceof Set && !elements.contains(result));
      filled.add(result);
    }
    return copied ? filled : null;
  }
}
