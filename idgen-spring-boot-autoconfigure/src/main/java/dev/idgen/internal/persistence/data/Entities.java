package dev.idgen.internal.persistence.data;

import dev.idgen.IdConfigurationException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.data.mapping.PersistentEntity;
import org.springframework.data.mapping.PersistentProperty;
import org.springframework.data.mapping.PersistentPropertyAccessor;
import org.springframework.util.ReflectionUtils;

/** Sets properties of a possibly immutable entity, and preserves all its other state. */
final class Entities {
  private Entities() {}

  /**
   * Returns the entity, or a copy if a changed property is immutable. Spring Data may make that
   * copy with the constructor alone, so the remaining properties and the non-final transient fields
   * are copied afterwards.
   */
  static Object with(
      PersistentEntity<?, ?> type,
      Object entity,
      Map<PersistentProperty<?>, @Nullable Object> changes) {
    PersistentPropertyAccessor<Object> result = type.getPropertyAccessor(entity);
    changes.forEach(result::setProperty);
    if (result.getBean() == entity) {
      return entity;
    }
    PersistentPropertyAccessor<Object> original = type.getPropertyAccessor(entity);
    List<PersistentProperty<?>> properties = new ArrayList<>();
    type.forEach(properties::add);
    properties.stream()
        .filter(property -> !type.isCreatorArgument(property))
        .filter(Entities::canBeSet)
        .sorted(Comparator.comparing(property -> !property.isImmutable())) // A wither copies again.
        .forEach(
            property ->
                result.setProperty(
                    property,
                    changes.containsKey(property)
                        ? changes.get(property)
                        : original.getProperty(property)));
    Object copy = result.getBean();
    for (PersistentProperty<?> property : properties) {
      if (!type.isCreatorArgument(property)
          && !canBeSet(property)
          && !changes.containsKey(property)
          && !Objects.deepEquals(original.getProperty(property), result.getProperty(property))) {
        throw new IdConfigurationException(
            "To fill an ID, idgen must copy %s, and the copy would lose its final field '%s'."
                .formatted(type.getName(), property.getName()),
            "Add that field to the constructor, or remove its final modifier.");
      }
    }
    ReflectionUtils.doWithFields(
        entity.getClass(),
        field -> {
          ReflectionUtils.makeAccessible(field);
          field.set(copy, field.get(entity));
        },
        field ->
            ReflectionUtils.COPYABLE_FIELDS.matches(field)
                && type.getPersistentProperty(field.getName()) == null);
    return copy;
  }

  private static boolean canBeSet(PersistentProperty<?> property) {
    return !property.isImmutable() || property.getWither() != null;
  }
}
