package dev.idgen.internal.persistence.data;

import dev.idgen.IdConfigurationException;
import dev.idgen.internal.text.IdText;
import dev.idgen.internal.wrapper.WrapperType;
import java.util.Objects;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.data.mapping.PersistentProperty;
import org.springframework.data.mongodb.core.convert.MongoCustomConversions;
import org.springframework.data.mongodb.core.mapping.DocumentPointer;
import org.springframework.data.mongodb.core.mapping.DocumentReference;
import org.springframework.data.mongodb.core.mapping.MongoMappingContext;
import org.springframework.data.mongodb.core.mapping.MongoPersistentProperty;

/** Refuses a typed ID in the three places where Spring Data MongoDB applies no converter. */
record MongoMappings(BeanFactory beans) {

  void check(EntityPlan plan) {
    for (PersistentProperty<?> each : plan.entity()) {
      if (each instanceof MongoPersistentProperty property && property.isWritable()) {
        String name = plan.entity().getName() + "." + property.getName();
        checkKey(property, name);
        checkMapKeys(property, name);
        checkReference(property, name);
      }
    }
  }

  private static void checkKey(MongoPersistentProperty property, String name) {
    if (property.getOwner().isIdProperty(property)
        && WrapperType.isWrapper(property.getFieldType())) {
      throw new IdConfigurationException(
          "MongoDB cannot convert the typed key %s, whose @MongoId or @Field has no target type."
              .formatted(name),
          "Use @Id alone, or name the type, as in @MongoId(FieldType.STRING).");
    }
  }

  private void checkMapKeys(MongoPersistentProperty property, String name) {
    Class<?> key = property.isMap() ? property.getComponentType() : null;
    WrapperType typed = key == null ? null : WrapperType.find(key);
    if (typed != null
        && !converts(typed.type(), String.class)
        && (typed.publicIdPrefix() != null || !IdText.showsItsText(typed))) {
      throw new IdConfigurationException(
          "MongoDB stores the keys of the map %s by their toString(), which is not their value."
              .formatted(name),
          typed.publicIdPrefix() == null
              ? "Make the toString() of " + typed.type().getName() + " return its value."
              : "Use a list of objects, each with the public ID as a property.");
    }
  }

  private void checkReference(MongoPersistentProperty property, String name) {
    DocumentReference reference = property.getDocumentReference();
    Class<?> target = property.getActualType();
    if (reference == null
        || property.isCollectionLike()
        || !reference.lookup().equals(AnnotationUtils.getDefaultValue(reference, "lookup"))
        || converts(target, DocumentPointer.class)) {
      return;
    }
    if (beans.getBeanProvider(MongoMappingContext.class).stream()
        .map(context -> context.getPersistentEntity(target))
        .filter(Objects::nonNull)
        .map(entity -> entity.getIdProperty())
        .anyMatch(
            key ->
                key != null
                    && WrapperType.isWrapper(key.getType())
                    && !key.hasExplicitWriteTarget())) {
      throw new IdConfigurationException(
          "MongoDB cannot convert the typed key of %s in the @DocumentReference %s."
              .formatted(target.getName(), name),
          "Name the key's type, as in @MongoId(FieldType.INT64), or use @DBRef.");
    }
  }

  private boolean converts(Class<?> source, Class<?> target) {
    return beans.getBeanProvider(MongoCustomConversions.class).stream()
        .anyMatch(conversions -> conversions.hasCustomWriteTarget(source, target));
  }
}
