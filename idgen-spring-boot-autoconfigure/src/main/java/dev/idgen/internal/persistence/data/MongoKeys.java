package dev.idgen.internal.persistence.data;

import static org.springframework.data.mongodb.core.query.Criteria.where;

import dev.idgen.IdConfigurationException;
import dev.idgen.annotation.MongoObjectId;
import dev.idgen.internal.wrapper.WrapperType;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.bson.Document;
import org.bson.types.ObjectId;
import org.springframework.data.mongodb.core.mapping.MongoPersistentEntity;
import org.springframework.data.mongodb.core.mapping.MongoPersistentProperty;
import org.springframework.data.mongodb.core.query.Query;

/** Looks at the typed IDs that a collection already holds. */
final class MongoKeys {
  /** Enough to tell a collection's kind of key, without a scan of its index. */
  private static final int SAMPLE = 100;

  private MongoKeys() {}

  static Query byKey(Object key) {
    return Query.query(where("_id").is(key));
  }

  /** Refuses a mapping under which queries would miss the documents that are there. */
  static void checkStored(EntityPlan plan, BiFunction<Query, String, List<Document>> find) {
    if (plan.entity() instanceof MongoPersistentEntity<?> entity) {
      Function<Query, List<Document>> sample =
          query -> find.apply(query.limit(SAMPLE), entity.getCollection());
      if (mayBeAnObjectId(plan)) {
        requireNoHexStrings(entity, sample);
      }
      entity.forEach(property -> requireItsTargetType(property, sample));
    }
  }

  private static void requireItsTargetType(
      MongoPersistentProperty property, Function<Query, List<Document>> sample) {
    WrapperType typed = WrapperType.find(property.getType());
    if (typed == null || !property.hasExplicitWriteTarget()) {
      return;
    }
    Class<?> untargeted = typed.publicIdPrefix() == null ? typed.valueType() : Long.class;
    String field = property.getFieldName();
    Query values = new Query();
    values.fields().include(field);
    Class<?> target = property.getFieldType();
    if (target != untargeted
        && target != Object.class
        && sample.apply(values).stream()
            .map(document -> document.get(field))
            .filter(value -> !(value instanceof String text) || ObjectId.isValid(text))
            .anyMatch(untargeted::isInstance)) {
      throw new IdConfigurationException(
          "%s.%s is stored as %s, but queries would look for its target type, %s."
              .formatted(
                  property.getOwner().getName(),
                  property.getName(),
                  untargeted.getSimpleName(),
                  target.getSimpleName()),
          "Remove the target type from its annotation, or convert the stored values.");
    }
  }

  /**
   * A key of 24 hexadecimal digits is stored as an ObjectId. A document that has it as a string
   * would be missed, and then saved a second time.
   */
  private static void requireNoHexStrings(
      MongoPersistentEntity<?> entity, Function<Query, List<Document>> sample) {
    Query strings = Query.query(where("_id").gte("0"));
    strings.fields().include("_id");
    if (sample.apply(strings).stream()
        .anyMatch(document -> ObjectId.isValid(document.getString("_id")))) {
      throw new IdConfigurationException(
          ("The collection %s has keys of 24 hexadecimal digits as strings, but the typed key of %s"
                  + " looks for an ObjectId, as a String does.")
              .formatted(entity.getCollection(), entity.getName()),
          "To keep them as strings, replace @Id with @MongoId(FieldType.STRING).");
    }
  }

  private static boolean mayBeAnObjectId(EntityPlan plan) {
    return plan.entity().getIdProperty() instanceof MongoPersistentProperty key
        && !key.hasExplicitWriteTarget()
        && WrapperType.isWrapper(key.getType())
        && WrapperType.of(key.getType()).valueType() == String.class
        && WrapperType.of(key.getType()).publicIdPrefix() == null
        && (!plan.generated().containsKey(key) || key.isAnnotationPresent(MongoObjectId.class));
  }
}
