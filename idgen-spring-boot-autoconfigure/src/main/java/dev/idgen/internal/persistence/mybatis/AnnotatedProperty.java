package dev.idgen.internal.persistence.mybatis;

import dev.idgen.IdConfigurationException;
import dev.idgen.internal.persistence.AttributeIds;
import dev.idgen.internal.persistence.GeneratedAttribute;
import dev.idgen.internal.wrapper.Members;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A property that has an ID annotation on its field or accessor, under its name in MyBatis. */
record AnnotatedProperty(String name, GeneratedAttribute attribute) {

  static List<AnnotatedProperty> allOf(Class<?> entity, AttributeIds ids) {
    Map<String, AnnotatedProperty> found = new LinkedHashMap<>();
    for (Members.Annotated each : Members.annotated(entity, AttributeIds.ANNOTATIONS::contains)) {
      String property = Members.propertyOf(each.member());
      String name = entity.getName() + "." + property;
      Class<?> type = Members.resolve(Members.typeOf(each.member()), entity);
      var attribute =
          new GeneratedAttribute(
              name,
              type,
              () -> {
                if (entity.isRecord()) {
                  throw immutable(name);
                }
                return ids.generatorFor(each.annotation(), null, type, name);
              });
      found.putIfAbsent(property, new AnnotatedProperty(property, attribute));
    }
    return List.copyOf(found.values());
  }

  private static IdConfigurationException immutable(String name) {
    return new IdConfigurationException(
        "The record component " + name + " is immutable, and an insert cannot return a copy.",
        "Use a class. Or remove the annotation, and pass an ID from a generator bean to the"
            + " record's constructor.");
  }
}
