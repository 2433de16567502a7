package dev.idgen.internal.persistence.data;

import dev.idgen.IdConfigurationException;
import dev.idgen.annotation.PublicId;
import dev.idgen.internal.persistence.AttributeIds;
import dev.idgen.internal.persistence.GeneratedAttribute;
import dev.idgen.internal.persistence.StoredIds;
import dev.idgen.internal.wrapper.Members;
import dev.idgen.internal.wrapper.WrapperType;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.data.mapping.PersistentEntity;
import org.springframework.data.mapping.PersistentProperty;

/**
 * What a save has to do for one type of entity. Creating a plan never waits for a store.
 *
 * @param generated the properties that have an ID annotation
 * @param nested the properties that hold other entities of the aggregate
 */
record EntityPlan(
    PersistentEntity<?, ?> entity,
    Map<PersistentProperty<?>, GeneratedAttribute> generated,
    List<PersistentProperty<?>> nested) {

  static EntityPlan of(PersistentEntity<?, ?> entity, AttributeIds ids) {
    Map<PersistentProperty<?>, GeneratedAttribute> generated = new LinkedHashMap<>();
    List<PersistentProperty<?>> nested = new ArrayList<>();
    for (PersistentProperty<?> property : entity) {
      String name = entity.getName() + "." + property.getName();
      Class<?> type = property.getType();
      checkPublicIds(property, name, ids.stored());
      for (Class<? extends Annotation> kind : AttributeIds.ANNOTATIONS) {
        Annotation annotation = property.findAnnotation(kind);
        if (annotation != null) {
          generated.put(
              property,
              new GeneratedAttribute(
                  name, type, () -> ids.generatorFor(annotation, null, type, name)));
        }
      }
      if (property.isEntity() && property.isWritable() && !property.isAssociation()) {
        rejectWrapper(property, name);
        nested.add(property);
      }
    }
    return new EntityPlan(entity, generated, nested);
  }

  private static void checkPublicIds(PersistentProperty<?> property, String name, StoredIds ids) {
    Class<?> owner = property.getOwner().getType();
    for (AnnotatedElement declaration : Members.declarationsOf(owner, property.getName())) {
      PublicId bare = declaration.getAnnotation(PublicId.class);
      if (bare != null && !WrapperType.isWrapper(owner)) {
        StoredIds.refuseBare(bare, property.getActualType(), name, "Spring Data");
      }
    }
    ids.of(property.getActualType()).withKeyChecked();
  }

  private static void rejectWrapper(PersistentProperty<?> nested, String name) {
    if (WrapperType.isWrapper(nested.getActualType())) {
      throw new IdConfigurationException(
          "Spring Data maps the @IdWrapper type of "
              + name
              + " as a nested entity, not as a value.",
          "Declare the module's CustomConversions as a bean, and pass that bean to the converter"
              + " and its SimpleTypeHolder to the mapping context.");
    }
  }
}
