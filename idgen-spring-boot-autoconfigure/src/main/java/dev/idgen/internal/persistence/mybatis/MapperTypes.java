package dev.idgen.internal.persistence.mybatis;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.mapping.SqlCommandType;
import org.apache.ibatis.session.Configuration;
import org.springframework.core.ResolvableType;
import org.springframework.util.ReflectionUtils;

/** Finds the application's classes in the signatures of its mappers. */
final class MapperTypes {
  private MapperTypes() {}

  /** Returns the classes that are passed to inserts, on their own or in collections and arrays. */
  static Set<Class<?>> inserted(Configuration configuration) {
    Set<String> inserts = new LinkedHashSet<>();
    Set<Class<?>> types = new LinkedHashSet<>();
    for (MappedStatement statement : statementsOf(configuration)) {
      if (statement.getSqlCommandType() == SqlCommandType.INSERT) {
        inserts.add(statement.getId());
        collect(ResolvableType.forClass(statement.getParameterMap().getType()), types);
      }
    }
    for (Class<?> mapper : configuration.getMapperRegistry().getMappers()) {
      for (Method method : mapper.getMethods()) {
        if (inserts.contains(mapper.getName() + "." + method.getName())
            || inserts.contains(method.getDeclaringClass().getName() + "." + method.getName())) {
          collectParameters(mapper, method, types);
        }
      }
    }
    return types;
  }

  /** Despite its declared type, the collection also holds markers for ambiguous short names. */
  private static List<MappedStatement> statementsOf(Configuration configuration) {
    return new ArrayList<Object>(configuration.getMappedStatements())
        .stream()
            .filter(MappedStatement.class::isInstance)
            .map(MappedStatement.class::cast)
            .toList();
  }

  /** Returns all that the mappers reach, and the statements that have no mapper. */
  static Set<Class<?>> mapped(Configuration configuration) {
    Set<Class<?>> types = new LinkedHashSet<>();
    for (MappedStatement statement : statementsOf(configuration)) {
      collect(ResolvableType.forClass(statement.getParameterMap().getType()), types);
      statement
          .getResultMaps()
          .forEach(result -> collect(ResolvableType.forClass(result.getType()), types));
    }
    configuration.getMapperRegistry().getMappers().forEach(each -> collectSignatures(each, types));
    return withFields(types, owner -> !WrapperTypeHandler.isHandled(configuration, owner));
  }

  /** Returns the classes of all parameters and results, and of their fields at any depth. */
  static Set<Class<?>> reachableFrom(Class<?> mapper) {
    Set<Class<?>> types = new LinkedHashSet<>();
    collectSignatures(mapper, types);
    return withFields(types, owner -> true);
  }

  private static void collectSignatures(Class<?> mapper, Set<Class<?>> types) {
    for (Method method : mapper.getMethods()) {
      collectParameters(mapper, method, types);
      collect(ResolvableType.forMethodReturnType(method, mapper), types);
    }
  }

  private static Set<Class<?>> withFields(Set<Class<?>> types, Predicate<Class<?>> opened) {
    for (int done = 0; done < types.size(); ) {
      List<Class<?>> found = List.copyOf(types);
      found.subList(done, found.size()).stream()
          .filter(opened)
          .forEach(owner -> collectFields(owner, types));
      done = found.size();
    }
    return types;
  }

  private static void collectParameters(Class<?> mapper, Method method, Set<Class<?>> types) {
    for (int i = 0; i < method.getParameterCount(); i++) {
      collect(ResolvableType.forMethodParameter(method, i, mapper), types);
    }
  }

  private static void collectFields(Class<?> owner, Set<Class<?>> types) {
    try {
      ReflectionUtils.doWithFields(
          owner,
          field -> collect(ResolvableType.forField(field, owner), types),
          field -> !Modifier.isStatic(field.getModifiers()));
    } catch (IllegalStateException | TypeNotPresentException e) {
      // The class refers to an optional dependency that is absent, so MyBatis cannot map it either.
    }
  }

  private static void collect(ResolvableType type, Set<Class<?>> types) {
    collect(type, types, new HashSet<>());
  }

  /** The set ends the recursion for a variable such as {@code T extends Comparable<T>}. */
  private static void collect(ResolvableType type, Set<Class<?>> types, Set<Type> seen) {
    Class<?> raw = type.toClass();
    if (type.isArray()) {
      collect(type.getComponentType(), types, seen);
    } else if (seen.add(type.getType())) {
      if (!raw.isPrimitive() && !raw.getName().startsWith("java.")) {
        types.add(raw);
      }
      for (ResolvableType argument : type.getGenerics()) {
        collect(argument, types, seen);
      }
    }
  }
}
