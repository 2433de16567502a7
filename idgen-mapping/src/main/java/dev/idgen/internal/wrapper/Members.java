package dev.idgen.internal.wrapper;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads the members of a class and of its superclasses, with their annotations and types. */
public final class Members {
  /** An annotation, and the field or accessor that has it. */
  public record Annotated(Member member, Annotation annotation) {}

  private Members() {}

  private static Stream<Class<?>> hierarchy(Class<?> type) {
    return Stream.iterate(type, each -> each != null && each != Object.class, Class::getSuperclass);
  }

  public static Stream<Field> fields(Class<?> type) {
    return hierarchy(type).flatMap(each -> Stream.of(each.getDeclaredFields()));
  }

  public static Stream<Method> methods(Class<?> type) {
    return hierarchy(type)
        .flatMap(each -> Stream.of(each.getDeclaredMethods()))
        .filter(method -> !method.isBridge());
  }

  /** Returns the fields, the methods, and the parameters of methods and constructors. */
  public static Stream<AnnotatedElement> declarations(Class<?> type) {
    Stream<Parameter> parameters =
        Stream.<Executable>concat(methods(type), Stream.of(type.getDeclaredConstructors()))
            .flatMap(executable -> Stream.of(executable.getParameters()));
    return Stream.concat(Stream.concat(fields(type), methods(type)), parameters);
  }

  /** Returns where a property may be annotated. Kotlin prefers the constructor's parameter. */
  public static List<AnnotatedElement> declarationsOf(Class<?> type, String property) {
    return declarations(type)
        .filter(
            each ->
                each instanceof Parameter parameter
                    ? parameter.getDeclaringExecutable() instanceof Constructor
                        && parameter.getName().equals(property)
                    : propertyOf((Member) each).equals(property))
        .toList();
  }

  /** Returns the wanted annotations on fields, and then those on methods. */
  public static List<Annotated> annotated(
      Class<?> type, Predicate<Class<? extends Annotation>> wanted) {
    return Stream.concat(fields(type), methods(type))
        .flatMap(
            member ->
                Stream.of(member.getAnnotations())
                    .filter(annotation -> wanted.test(annotation.annotationType()))
                    .map(annotation -> new Annotated(member, annotation)))
        .toList();
  }

  /** Returns the name of a field, or of the property that a getter or a setter stands for. */
  public static String propertyOf(Member member) {
    String name = member.getName();
    boolean accessor =
        (name.startsWith("get") || name.startsWith("set"))
            && name.length() > 3
            && Character.isUpperCase(name.charAt(3));
    if (member instanceof Field || !accessor) {
      return name;
    }
    return name.length() > 4 && Character.isUpperCase(name.charAt(4))
        ? name.substring(3)
        : Character.toLowerCase(name.charAt(3)) + name.substring(4);
  }

  /** Returns a member's name for a message. */
  public static String nameOf(Member member) {
    return member.getDeclaringClass().getName() + "." + member.getName();
  }

  /** Returns the declared type of a field, or of a getter's or a setter's property. */
  public static Type typeOf(Member member) {
    if (member instanceof Method method) {
      return method.getReturnType() == void.class && method.getParameterCount() == 1
          ? method.getGenericParameterTypes()[0]
          : method.getGenericReturnType();
    }
    return ((Field) member).getGenericType();
  }

  /** Returns a type's class, in which {@code owner} settles the variables of its superclasses. */
  public static Class<?> resolve(Type type, Class<?> owner) {
    if (type instanceof ParameterizedType generic) {
      return (Class<?>) generic.getRawType();
    }
    if (type instanceof GenericArrayType array) {
      return Array.newInstance(resolve(array.getGenericComponentType(), owner), 0).getClass();
    }
    if (type instanceof WildcardType wildcard) {
      return resolve(wildcard.getUpperBounds()[0], owner);
    }
    return type instanceof TypeVariable<?> variable
        ? resolve(argumentFor(variable, owner), owner)
        : (Class<?>) type;
  }

  private static Type argumentFor(TypeVariable<?> variable, Class<?> owner) {
    for (Class<?> each : hierarchy(owner).toList()) {
      if (each.getGenericSuperclass() instanceof ParameterizedType parent
          && parent.getRawType().equals(variable.getGenericDeclaration())) {
        int at = List.of(variable.getGenericDeclaration().getTypeParameters()).indexOf(variable);
        return parent.getActualTypeArguments()[at];
      }
    }
    return variable.getBounds()[0];
  }

  /** Returns a type's class, and those of its arguments and elements at any depth. */
  public static Stream<Class<?>> classesIn(Type type, Class<?> owner) {
    Class<?> raw = resolve(type, owner);
    Stream<Type> parts =
        type instanceof ParameterizedType generic
            ? Stream.of(generic.getActualTypeArguments())
            : Stream.ofNullable(raw.getComponentType());
    return Stream.concat(Stream.of(raw), parts.flatMap(part -> classesIn(part, owner)));
  }
}
