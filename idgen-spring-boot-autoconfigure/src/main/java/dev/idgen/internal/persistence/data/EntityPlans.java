package dev.idgen.internal.persistence.data;

import dev.idgen.internal.persistence.AttributeIds;
import dev.idgen.internal.persistence.DataLayer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.data.mapping.MappingException;
import org.springframework.data.mapping.PersistentEntity;
import org.springframework.data.mapping.context.MappingContext;

/** Caches an {@link EntityPlan} for each entity type of one Spring Data module. */
final class EntityPlans {
  private final ConfigurableListableBeanFactory beans;
  private final Class<? extends MappingContext<?, ?>> contextType;
  private final Consumer<EntityPlan> check;
  private final Map<Class<?>, Optional<EntityPlan>> plans = new ConcurrentHashMap<>();

  EntityPlans(
      ConfigurableListableBeanFactory beans, Class<? extends MappingContext<?, ?>> contextType) {
    this(beans, contextType, plan -> {});
  }

  /** The check refuses an entity that only this module cannot store. */
  EntityPlans(
      ConfigurableListableBeanFactory beans,
      Class<? extends MappingContext<?, ?>> contextType,
      Consumer<EntityPlan> check) {
    this.check = check;
    this.beans = beans;
    this.contextType = contextType;
  }

  /** Plans the entities that Spring Data already knows. */
  List<EntityPlan> planKnownEntities() {
    List<EntityPlan> known = new ArrayList<>();
    beans
        .getBeansOfType(contextType)
        .forEach(
            (name, context) -> {
              for (PersistentEntity<?, ?> entity : context.getPersistentEntities()) {
                EntityPlan plan = plan(name, entity);
                plans.put(entity.getType(), Optional.of(plan));
                known.add(plan);
              }
            });
    return known;
  }

  boolean isKnown(Class<?> declaringClass) {
    return beans.getBeansOfType(contextType).values().stream()
        .flatMap(context -> context.getPersistentEntities().stream())
        .anyMatch(entity -> DataLayer.isInHierarchy(declaringClass, entity.getType()));
  }

  /** Returns null if the type is not an entity. */
  @Nullable EntityPlan planFor(Class<?> type) {
    Optional<EntityPlan> known = plans.get(type);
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
      // A custom converter may write this type. If none does, Spring Data reports the error.
      return Optional.empty();
    }
  }

  private EntityPlan plan(String contextName, PersistentEntity<?, ?> entity) {
    EntityPlan plan = EntityPlan.of(entity, new AttributeIds(beans, contextName));
    check.accept(plan);
    return plan;
  }
}
