package dev.idgen.internal.persistence.data;

import dev.idgen.IdGenerator;
import dev.idgen.internal.persistence.AttributeIds;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.data.mapping.PersistentEntity;
import org.springframework.data.mapping.PersistentProperty;

/**
 * What a save has to do for one type of entity.
 *
 * @param generated the properties that have an ID annotation
 * @param nested the properties that hold other entities of the aggregate
 */
record EntityPlan(
    PersistentEntity<?, ?> entity, List<Generated> generated, List<PersistentProperty<?>> nested) {

  /** A property with an ID annotation, and the generator of its values. */
  record Generated(PersistentProperty<?> property, IdGenerator<?> generator) {
    boolean isUnset(@Nullable Object value) {
      return value == null || (property.getType().isPrimitive() && value.equals(0L));
    }
  }

  static EntityPlan of(PersistentEntity<?, ?> entity, AttributeIds ids) {
    List<Generated> generated = new ArrayList<>();
    List<PersistentProperty<?>> nested = new ArrayList<>();
    for (PersistentProperty<?> property : entity) {
      for (Class<? extends Annotation> type : AttributeIds.ANNOTATIONS) {
        Annotation annotation = property.findAnnotation(type);
        if (annotation != null) {
          String name = entity.getName() + "." + property.getName();
          generated.add(
              new Generated(property, ids.generatorFor(annotation, property.getType(), name)));
        }
      }
      if (property.isEntity()
          && property.isWritable()
          && !property.isAssociation()
          && !property.isArray()) {
        nested.add(property);
      }
    }
    return new EntityPlan(entity, generated, nested);
  }
}
