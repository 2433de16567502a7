package dev.idgen.internal.text;

import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.ObjectIdGenerators;
import dev.idgen.IdConfigurationException;
import dev.idgen.annotation.PublicId;
import java.util.stream.Stream;

/**
 * Rejects a class in which Jackson would ignore a {@link PublicId}, and so write or accept the raw
 * ID. Each check runs once, when a mapper first introspects the class.
 */
public final class PublicIdChecks {
  private PublicIdChecks() {}

  /** Checks the properties on which Jackson has found no annotation, as in a builder. */
  public static void checkPlain(Class<?> type, Stream<String> properties) {
    PublicIdNames annotated = new PublicIdNames(type);
    properties
        .filter(annotated::contains)
        .findFirst()
        .ifPresent(
            name -> {
              throw failure(
                  type,
                  "but Jackson reads or writes '" + name + "' through a member that has none",
                  "Put @PublicId on that getter, setter, builder's method or constructor's"
                      + " parameter. If that is no ID, give the annotated field accessors of its"
                      + " own name.");
            });
  }

  public static void checkIdentity(Class<?> type, JsonIdentityInfo identity) {
    if (identity.generator() == ObjectIdGenerators.PropertyGenerator.class
        && new PublicIdNames(type).contains(identity.property())) {
      throw failure(
          type,
          "but @JsonIdentityInfo would write '" + identity.property() + "' as a raw ID",
          "Use an @IdWrapper type for the ID, another generator, or @JsonBackReference.");
    }
  }

  public static void checkMapKey(Class<?> type) {
    if (hasPublicId(type)) {
      throw failure(
          type,
          "but it is the key of a map, which would show the raw ID",
          "Use an @IdWrapper type as the key.");
    }
  }

  /** Checks the {@code @JsonValue} member of a class. */
  public static void checkValue(Class<?> type, Class<?> valueType, boolean annotated) {
    if (annotated != AnnotatedIds.isId(valueType) && hasPublicId(type)) {
      throw failure(
          type,
          "but its @JsonValue would show or accept a raw ID",
          "Make the class an @IdWrapper, or put both annotations on one long or Long.");
    }
  }

  public static boolean hasPublicId(Class<?> type) {
    return !new PublicIdNames(type).isEmpty();
  }

  private static IdConfigurationException failure(Class<?> type, String gap, String remedy) {
    return new IdConfigurationException(type.getName() + " has a @PublicId, " + gap + ".", remedy);
  }
}
