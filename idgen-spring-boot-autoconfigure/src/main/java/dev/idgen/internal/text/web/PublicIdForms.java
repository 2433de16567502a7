package dev.idgen.internal.text.web;

import dev.idgen.IdConfigurationException;
import dev.idgen.annotation.PublicId;
import dev.idgen.internal.text.IdFormat;
import dev.idgen.internal.text.IdFormats;
import dev.idgen.internal.text.PublicIdNames;
import java.beans.PropertyDescriptor;
import java.lang.reflect.Constructor;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.springframework.beans.BeanUtils;
import org.springframework.core.MethodParameter;
import org.springframework.core.ResolvableType;
import org.springframework.core.convert.Property;
import org.springframework.core.convert.TypeDescriptor;
import org.springframework.web.method.HandlerMethod;

/**
 * Walks a handler method's form object and its nested objects, as Spring's data binder does.
 * Rejects one in which the binder would ignore a {@link PublicId}, and so accept or expose the raw
 * ID.
 */
final class PublicIdForms {
  /** A bound, because a type such as {@code T extends List<T>} has no innermost content. */
  private static final int MAX_NESTING = 8;

  private final HandlerMethod handler;
  private final boolean redisplayed;
  private final Set<Map.Entry<Class<?>, Boolean>> seen = new HashSet<>();
  private final IdFormats formats;
  private boolean hasIds;

  PublicIdForms(HandlerMethod handler, boolean redisplayed, IdFormats formats) {
    this.formats = formats;
    this.handler = handler;
    this.redisplayed = redisplayed;
  }

  /** Returns whether the form has an annotated or typed ID. */
  boolean check(ResolvableType form) {
    check(form, true);
    return hasIds;
  }

  /** Spring uses constructor binding for the form, and in turn for its constructor arguments. */
  private void check(ResolvableType declared, boolean constructed) {
    Class<?> type = contentOf(declared).toClass();
    IdFormat typed = formats.ofType(type);
    if (typed != null) {
      typed.checkConfiguration();
      hasIds = true;
      return;
    }
    if (type.getName().startsWith("java.")
        || BeanUtils.isSimpleValueType(type)
        || !seen.add(Map.entry(type, constructed))) {
      return;
    }
    try {
      PublicIdNames names = new PublicIdNames(type);
      hasIds |= !names.isEmpty();
      if (constructed) {
        argumentsOf(type).forEach((name, value) -> checkArgument(type, names, name, value));
      }
      for (PropertyDescriptor property : BeanUtils.getPropertyDescriptors(type)) {
        checkProperty(type, names, property);
      }
    } catch (NoClassDefFoundError | TypeNotPresentException e) {
      // It names a class of an optional dependency, so Spring cannot bind it either.
    }
  }

  /** Looks into arrays, collections, a map's values, {@code Optional} and {@code Mono}. */
  static ResolvableType contentOf(ResolvableType declared) {
    ResolvableType type = declared;
    for (int depth = 0; depth < MAX_NESTING; depth++) {
      ResolvableType[] generics = type.getGenerics();
      if (type.isArray()) {
        type = type.getComponentType();
      } else if (generics.length > 0
          && type.toClass().getName().matches("(java\\.util|reactor)\\..*")) {
        type = generics[generics.length - 1];
      }
    }
    return type;
  }

  private void checkArgument(
      Class<?> type, PublicIdNames names, String name, TypeDescriptor value) {
    checkSeen(type, names, name, value);
    if (redisplayed && value.hasAnnotation(PublicId.class)) {
      throw new IdConfigurationException(
          "The form of "
              + handler
              + " gets a @PublicId through its constructor. After an error in another field, Spring"
              + " would show the raw ID.",
          "Use an @IdWrapper type for the ID, make the form a class with setters, or take no"
              + " BindingResult.");
    }
    check(value.getResolvableType(), true);
  }

  private void checkProperty(Class<?> type, PublicIdNames names, PropertyDescriptor property) {
    if (property.getReadMethod() == null && property.getWriteMethod() == null) {
      return; // It has indexed accessors alone, which Spring does not call.
    }
    TypeDescriptor value =
        new TypeDescriptor(
            new Property(
                type, property.getReadMethod(), property.getWriteMethod(), property.getName()));
    if (redisplayed
        || property.getWriteMethod() != null
        || value.isCollection()
        || value.isArray()) {
      checkSeen(type, names, property.getName(), value);
    }
    check(value.getResolvableType(), false);
  }

  private void checkSeen(Class<?> type, PublicIdNames names, String name, TypeDescriptor value) {
    if (names.contains(name) && !value.hasAnnotation(PublicId.class)) {
      throw new IdConfigurationException(
          "%s has a @PublicId, but in the form of %s Spring binds '%s' through a member that has none."
              .formatted(type.getName(), handler, name),
          "Put @PublicId on that setter, getter or constructor's parameter; not on a setter's"
              + " parameter. If that is no ID, give the annotated field accessors of its own"
              + " name.");
    }
  }

  private static Map<String, TypeDescriptor> argumentsOf(Class<?> type) {
    Map<String, TypeDescriptor> arguments = new LinkedHashMap<>();
    Constructor<?> constructor;
    String[] names;
    try {
      constructor = BeanUtils.getResolvableConstructor(type);
      names = BeanUtils.getParameterNames(constructor);
    } catch (IllegalStateException e) {
      return arguments; // Spring cannot construct it either.
    }
    for (int i = 0; i < names.length; i++) {
      arguments.put(
          names[i],
          new TypeDescriptor(MethodParameter.forFieldAwareConstructor(constructor, i, names[i])));
    }
    return arguments;
  }
}
