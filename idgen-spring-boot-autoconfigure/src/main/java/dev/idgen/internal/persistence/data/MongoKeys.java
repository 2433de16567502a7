package dev.idgen.internal.persistence.data;

import static org.springframework.data.mongodb.core.query.Criteria.where;

import dev.idgen.IdConfigurationException;
import dev.idgen.annotation.MongoObjectId;
import dev.idgen.internal.wrapper.WrapperType;
import java.util.List;
import java.util.function.BiFunction;
import org.bson.Document;
import org.bson.types.ObjectId;
import org.springframework.data.mongodb.core.mapping.MongoPersistentEntity;
import org.springframework.data.mongodb.core.mapping.MongoPersistentProperty;
import org.springframework.data.mongodb.core.query.Query;

/** Looks at the keys that a collection already holds. */
final class MongoKeys {
  /** Enough to tell a collection's kind of key, without a scan of its index. */
  private static final int SAMPLE = 100;

  private MongoKeys() {}

  static Query byKey(Object key) {
    return Query.query(where("_id").is(key));
  }

  /**
   * A key of 24 hexadecimal digits is stored as an ObjectId. A document that has it as a string
   * would be missed, and then saved a second time.
   */
  static void requireNoHexStrings(EntityPlan plan, BiFunction<Query, String, List<Document>> find) {
    if (!(plan.entity() instanceof MongoPersistentEntity<?> entity) || !mayBeAnObjectId(plan)) {
      return;
    }
    Query strings = Query.query(where("_id").gte("0")).limit(SAMPLE);
    strings.fields().include("_id");
    if (find.apply(strings, entity.getCollection()).stream()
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
