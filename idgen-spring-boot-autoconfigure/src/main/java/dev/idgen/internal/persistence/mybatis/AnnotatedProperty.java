package dev.idgen.internal.persistence.mybatis;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdGenerator;
import dev.idgen.internal.persistence.AttributeIds;
import dev.idgen.internal.persistence.GeneratedAttribute;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.ibatis.reflection.Reflector;
import org.apache.ibatis.reflection.ReflectorFactory;
import org.apache.ibatis.reflection.property.PropertyNamer;
import org.springframework.util.ReflectionUtils;

/** A property that has an ID annotation on its field or accessor, under its name in MyBatis. */
record AnnotatedProperty(String name, GeneratedAttribute attribute) {

  static List<AnnotatedProperty> allOf(
      Class<?> type, ReflectorFactory reflectors, AttributeIds ids) {
    Map<String, Annotation> annotations = new LinkedHashMap<>();
    ReflectionUtils.doWithFields(type, field -> collect(field, field.getName(), annotations));
    ReflectionUtils.doWithMethods(
        type,
        method -> collect(method, PropertyNamer.methodToProperty(method.getName()), annotations),
        method -> !type.isRecord() && PropertyNamer.isProperty(method.getName()));
    return annotations.entrySet().stream()
        .map(each -> of(reflectors.findForClass(type), each.getKey(), each.getValue(), ids))
        .toList();
  }

  private static void collect(AnnotatedElement member, String name, Map<String, Annotation> found) {
    for (Annotation annotation : member.getAnnotations()) {
      if (AttributeIds.ANNOTATIONS.contains(annotation.annotationType())) {
        found.putIfAbsent(name, annotation);
      }
    }
  }

  private static AnnotatedProperty of(
      Reflector entity, String property, Annotation annotation, AttributeIds ids) {
    String name = entity.getType().getName() + "." + property;
    Class<?> type =
        entity.hasGetter(property)
            ? entity.getGetterType(property)
            : entity.getSetterType(property);
    Supplier<IdGenerator<?>> factory =
        () -> {
          if (!entity.hasSetter(property)) {
            throw new IdConfigurationException(
                "The property "
                    + name
                    + " is immutable, and a MyBatis insert cannot return a copy.",
                "Use a class with a field or a setter, or pass a generator's ID to the"
                    + " constructor.");
          }
          return ids.generatorFor(annotation, type, name);
        };
    return new AnnotatedProperty(property, new GeneratedAttribute(name, annotation, type, factory));
  }
}
