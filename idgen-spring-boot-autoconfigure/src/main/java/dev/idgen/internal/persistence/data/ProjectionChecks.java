package dev.idgen.internal.persistence.data;

import dev.idgen.IdConfigurationException;
import dev.idgen.internal.wrapper.Members;
import dev.idgen.internal.wrapper.WrapperType;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInterceptor;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.data.annotation.QueryAnnotation;
import org.springframework.data.repository.core.RepositoryInformation;
import org.springframework.data.repository.core.support.RepositoryFactoryBeanSupport;

/**
 * Refuses a repository's projection that gives an entity's typed public ID another type. Spring
 * Data reads the column straight into a projection, which would then hold the number.
 */
public final class ProjectionChecks implements BeanPostProcessor {
  @Override
  public Object postProcessBeforeInitialization(Object bean, String name) {
    if (bean instanceof RepositoryFactoryBeanSupport<?, ?, ?> repository) {
      repository.addRepositoryFactoryCustomizer(
          factory -> factory.addRepositoryProxyPostProcessor(ProjectionChecks::guard));
    }
    return bean;
  }

  /** A projection that the caller passes as an argument is checked at its first use. */
  private static void guard(ProxyFactory proxy, RepositoryInformation repository) {
    Class<?> entity = repository.getDomainType();
    Set<Method> dynamic = new HashSet<>();
    // The return type of getQueryMethods() differs between Spring Data 3 and 4.
    for (Method query : repository.getRepositoryInterface().getMethods()) {
      if (!repository.isQueryMethod(query) || isOwnSql(query)) {
        continue;
      }
      check(entity, repository.getReturnedDomainClass(query), new HashSet<>());
      if (List.of(query.getParameterTypes()).contains(Class.class)) {
        dynamic.add(query);
      }
    }
    Map<Class<?>, Boolean> checked = new ConcurrentHashMap<>();
    MethodInterceptor arguments =
        call -> {
          if (dynamic.contains(call.getMethod())) {
            for (Object argument : call.getArguments()) {
              if (argument instanceof Class<?> view && !checked.containsKey(view)) {
                check(entity, view, new HashSet<>());
                checked.put(view, true);
              }
            }
          }
          return call.proceed();
        };
    if (!dynamic.isEmpty()) {
      proxy.addAdvice(arguments);
    }
  }

  /** Such a query names its columns itself. MongoDB's only filters the documents. */
  private static boolean isOwnSql(Method query) {
    return MergedAnnotations.from(query).stream(QueryAnnotation.class)
        .flatMap(found -> found.getMetaTypes().stream())
        .anyMatch(type -> type.getName().matches(".*\\.data\\.(jpa|jdbc|r2dbc)\\..*"));
  }

  private static void check(Class<?> entity, Class<?> view, Set<List<Class<?>>> seen) {
    if (view.isAssignableFrom(entity)
        || entity.getClassLoader() == null
        || view.getClassLoader() == null
        || !seen.add(List.of(entity, view))) {
      return;
    }
    for (Member shown : membersOf(view).toList()) {
      String name = Members.propertyOf(shown);
      for (Field stored : Members.fields(entity).filter(it -> it.getName().equals(name)).toList()) {
        Class<?> storedType = elementOf(stored, entity);
        Class<?> shownType = elementOf(shown, view);
        if (WrapperType.isPublic(storedType) && shownType != storedType) {
          throw new IdConfigurationException(
              "The projection %s would show the number of the public ID %s."
                  .formatted(Members.nameOf(shown), Members.nameOf(stored)),
              "Declare it as %s, not %s."
                  .formatted(storedType.getSimpleName(), shownType.getSimpleName()));
        }
        check(storedType, shownType, seen);
      }
    }
  }

  private static Stream<? extends Member> membersOf(Class<?> view) {
    return view.isInterface()
        ? Stream.of(view.getMethods())
            .filter(getter -> Modifier.isAbstract(getter.getModifiers()))
            .filter(getter -> !getter.isAnnotationPresent(Value.class))
        : Members.fields(view).filter(field -> !Modifier.isStatic(field.getModifiers()));
  }

  /** Returns a member's class, or that of the values in its collection, map or optional. */
  private static Class<?> elementOf(Member member, Class<?> owner) {
    return Members.classesIn(Members.typeOf(member), owner).reduce((a, b) -> b).orElseThrow();
  }
}
