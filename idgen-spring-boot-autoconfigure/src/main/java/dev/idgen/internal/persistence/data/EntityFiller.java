package dev.idgen.internal.persistence.data;

import dev.idgen.IdGenerator;
import dev.idgen.internal.persistence.AttributeIds;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.CollectionFactory;
import org.springframework.data.domain.Persistable;
import org.springframework.data.mapping.MappingException;
import org.springframework.data.mapping.PersistentEntity;
import org.springframework.data.mapping.PersistentProperty;
import org.springframework.data.mapping.PersistentPropertyAccessor;
import org.springframework.data.mapping.context.MappingContext;

/**
 * Fills the annotated attributes of a Spring Data aggregate, and of the entities within it. An
 * immutable entity is copied. It runs before conversion, which is after Spring Data has told a new
 * row from an old one.
 */
abstract class EntityFiller implements SmartInitializingSingleton {
  private record Attribute(PersistentProperty<?> property, @Nullable IdGenerator<?> generator) {}

  private record Plan(PersistentEntity<?, ?> entity, List<Attribute> attributes) {}

  private final ConfigurableListableBeanFactory beans;
  private final Class<? extends MappingContext<?, ?>> contextType;
  private final Map<Class<?>, Optional<Plan>> plans = new ConcurrentHashMap<>();

  EntityFiller(
      ConfigurableListableBeanFactory beans, Class<? extends MappingContext<?, ?>> contextType) {
    this.beans = beans;
    this.contextType = contextType;
  }

  /** Checks the known entities, and takes the machine ID, during start-up. */
  @Override
  public void afterSingletonsInstantiated() {
    beans
        .getBeansOfType(contextType)
        .forEach(
            (name, context) ->
                context
                    .getPersistentEntities()
                    .forEach(
                        entity -> plans.put(entity.getType(), Optional.of(plan(name, entity)))));
  }

  /** Returns whether a key with a filled part is all that tells Spring Data that a row is new. */
  boolean looksOldBeforeItsKeyIsFilled(Object aggregate) {
    Plan plan = planIfTheKeyTellsNewFromOld(aggregate);
    if (plan == null) {
      return false;
    }
    PersistentProperty<?> key = plan.entity.getIdProperty();
    Plan parts = key != null && key.isEntity() ? planFor(key.getType()) : null;
    return parts != null && parts.attributes.stream().anyMatch(part -> part.generator != null);
  }

  /** Returns the key that marks the aggregate as new, if it is mutable and about to be filled. */
  @Nullable PersistentProperty<?> mutableKeyToFill(Object aggregate) {
    Plan plan = planIfTheKeyTellsNewFromOld(aggregate);
    if (plan == null) {
      return null;
    }
    PersistentPropertyAccessor<Object> accessor = plan.entity.getPropertyAccessor(aggregate);
    for (Attribute attribute : plan.attributes) {
      PersistentProperty<?> property = attribute.property;
      if (attribute.generator != null
          && property.isIdProperty()
          && !property.isImmutable()
          && isUnset(property, accessor.getProperty(property))) {
        return property;
      }
    }
    return null;
  }

  private @Nullable Plan planIfTheKeyTellsNewFromOld(Object aggregate) {
    Plan plan = planFor(aggregate.getClass());
    return plan == null || plan.entity.hasVersionProperty() || aggregate instanceof Persistable
        ? null
        : plan;
  }

  private static boolean isUnset(PersistentProperty<?> property, @Nullable Object value) {
    return value == null || (property.getType().isPrimitive() && value.equals(0L));
  }

  Object fill(Object aggregate) {
    return fill(aggregate, Collections.newSetFromMap(new IdentityHashMap<>()));
  }

  /**
   * The path holds the entities that this one is within, so that a reference back ends the walk.
   */
  private Object fill(Object bean, Set<Object> path) {
    Plan plan = planFor(bean.getClass());
    if (plan == null || !path.add(bean)) {
      return bean;
    }
    PersistentPropertyAccessor<Object> accessor = plan.entity.getPropertyAccessor(bean);
    Map<PersistentProperty<?>, @Nullable Object> changes = new LinkedHashMap<>();
    for (Attribute attribute : plan.attributes) {
      Object value = accessor.getProperty(attribute.property);
      Object filled = value;
      if (attribute.generator == null) {
        filled = value == null ? null : fillWithin(value, attribute.property.getType(), path);
      } else if (isUnset(attribute.property, value)) {
        filled = attribute.generator.nextId();
      }
      if (filled != value) {
        changes.put(attribute.property, filled);
      }
    }
    path.remove(bean);
    return changes.isEmpty() ? bean : Entities.with(plan.entity, bean, changes);
  }

  /** Returns the same value if nothing in it had to be copied. */
  private Object fillWithin(Object value, Class<?> type, Set<Object> path) {
    if (value instanceof Collection<?> elements) {
      List<Object> filled = fillAll(elements, path);
      if (filled == null) {
        return value;
      }
      Collection<Object> copy =
          CollectionFactory.createApproximateCollection(elements, filled.size());
      if (!type.isInstance(copy)) {
        copy = CollectionFactory.createCollection(type, filled.size());
      }
      copy.addAll(filled);
      return copy;
    }
    if (value instanceof Map<?, ?> entries) {
      List<Object> filled = fillAll(entries.values(), path);
      if (filled == null) {
        return value;
      }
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
    return fill(value, path);
  }

  private @Nullable List<Object> fillAll(Collection<?> elements, Set<Object> path) {
    List<Object> filled = new ArrayList<>();
    boolean copied = false;
    for (Object element : elements) {
      Object result = element == null ? null : fill(element, path);
      // A set loses an element whose hash code changes.
      copied |=
          result != element
              || (result != null && elements instanceof Set && !elements.contains(result));
      filled.add(result);
    }
    return copied ? filled : null;
  }

  private @Nullable Plan planFor(Class<?> type) {
    Optional<Plan> known = plans.get(type);
    if (known == null) {
      known =
          beans.getBeansOfType(contextType).entrySet().stream()
              .findFirst()
              .flatMap(
                  context ->
                      entityIn(context.getValue(), type)
                          .map(entity -> plan(context.getKey(), entity)));
      plans.put(type, known);
    }
    return known.orElse(null);
  }

  private static Optional<PersistentEntity<?, ?>> entityIn(
      MappingContext<?, ?> context, Class<?> type) {
    try {
      return Optional.ofNullable(context.getPersistentEntity(type));
    } catch (MappingException e) {
      return Optional
          .empty(); // A converter may write it. If none does, Spring Data says so itself.
    }
  }

  private Plan plan(String contextName, PersistentEntity<?, ?> entity) {
    AttributeIds ids = new AttributeIds(beans, contextName);
    List<Attribute> attributes = new ArrayList<>();
    for (PersistentProperty<?> property : entity) {
      for (Class<? extends Annotation> type : AttributeIds.ANNOTATIONS) {
        Annotation annotation = property.findAnnotation(type);
        if (annotation != null) {
          attributes.add(
              new Attribute(
                  property,
                  ids.generatorFor(
                      annotation,
                      property.getType(),
                      entity.getName() + "." + property.getName())));
        }
      }
      if (property.isEntity()
          && property.isWritable()
          && !property.isAssociation()
          && !property.isArray()) {
        attributes.add(new Attribute(property, null));
      }
    }
    return new Plan(entity, attributes);
  }
}
