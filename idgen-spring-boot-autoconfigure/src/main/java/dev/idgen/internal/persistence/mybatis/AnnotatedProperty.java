package dev.idgen.internal.persistence.mybatis;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdGenerator;
import dev.idgen.internal.persistence.AttributeIds;
import dev.idgen.internal.persistence.GeneratedAttribute;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.ibatis.reflection.property.PropertyNamer;
import org.springframework.core.ResolvableType;
import org.springframework.util.ReflectionUtils;

/** A property that has an ID annotation on its field or accessor, under its name in MyBatis. */
record AnnotatedProperty(String name, GeneratedAttribute attribute) {

  static List<AnnotatedProperty> allOf(Class<?> entity, AttributeIds ids) {
    Map<String, AnnotatedProperty> found = new LinkedHashMap<>();
    ReflectionUtils.doWithFields(
        entity,
        field ->
            idAnnotations(field.getAnnotations())
                .map(annotation -> of(entity, field, annotation, ids))
                .forEach(property -> found.putIfAbsent(property.name, property)));
    ReflectionUtils.doWithMethods(
        entity,
        accessor ->
            idAnnotations(accessor.getAnnotations())
                .map(annotation -> of(entity, accessor, annotation, ids))
                .forEach(property -> found.putIfAbsent(property.name, property)),
        method ->
            !entity.isRecord() && !method.isBridge() && PropertyNamer.isProperty(method.getName()));
    return List.copyOf(found.values());
  }

  private static Stream<Annotation> idAnnotations(Annotation[] all) {
    return Stream.of(all).filter(each -> AttributeIds.ANNOTATIONS.contains(each.annotationType()));
  }

  private static AnnotatedProperty of(
      Class<?> entity, Field field, Annotation annotation, AttributeIds ids) {
    return of(entity, field.getName(), ResolvableType.forField(field, entity), annotation, ids);
  }

  private static AnnotatedProperty of(
      Class<?> entity, Method accessor, Annotation annotation, AttributeIds ids) {
    ResolvableType type =
        accessor.getParameterCount() == 0
            ? ResolvableType.forMethodReturnType(accessor, entity)
            : ResolvableType.forMethodParameter(accessor, 0, entity);
    return of(entity, PropertyNamer.methodToProperty(accessor.getName()), type, annotation, ids);
  }

  private static AnnotatedProperty of(
      Class<?> entity,
      String property,
      ResolvableType type,
      Annotation annotation,
      AttributeIds ids) {
    String name = entity.getName() + "." + property;
    Supplier<IdGenerator<?>> factory =
        () -> {
          if (entity.isRecord()) {
            throw new IdConfigurationException(
                "The record component "
                    + name
                    + " is immutable, and an insert cannot return a copy.",
                "Use a class, or pass an ID from a generator bean to the record's constructor.");
          }
          return ids.generatorFor(annotation, null, type.toClass(), name);
        };
    return new AnnotatedProperty(
        property, new GeneratedAttribute(name, annotation, type.toClass(), factory));
  }
}
