package dev.idgen.internal.persistence.data;

import static java.util.Objects.requireNonNull;
import static org.springframework.util.ClassUtils.getMethod;
import static org.springframework.util.ReflectionUtils.invokeMethod;

import dev.idgen.IdConfigurationException;
import dev.idgen.internal.wrapper.Members;
import dev.idgen.internal.wrapper.WrapperType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AbstractAdvisingBeanPostProcessor;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.aop.support.NameMatchMethodPointcutAdvisor;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.data.annotation.QueryAnnotation;
import org.springframework.data.convert.EntityReader;
import org.springframework.data.projection.EntityProjection;
import org.springframework.data.repository.core.RepositoryInformation;
import org.springframework.data.repository.core.support.RepositoryFactoryBeanSupport;

/**
 * Checks each {@link Projection}: that of a repository's method at startup, and any other at its
 * first use. Templates and fluent queries all project through their converter, so that is proxied.
 */
@SuppressWarnings("serial")
public final class ProjectionChecks extends AbstractAdvisingBeanPostProcessor {
  // By reflection, because TypeInformation is in another package in Spring Data 3 than in 4.
  private static final Method DOMAIN_TYPE = getMethod(EntityProjection.class, "getDomainType");
  private static final Method MAPPED_TYPE = getMethod(EntityProjection.class, "getMappedType");
  private static final Method TYPE = getMethod(DOMAIN_TYPE.getReturnType(), "getType");

  private final Set<Projection> checked = ConcurrentHashMap.newKeySet();

  public ProjectionChecks() {
    var converterMethods = new NameMatchMethodPointcutAdvisor((MethodInterceptor) this::convert);
    converterMethods.setMappedNames("introspectProjection", "project", "with");
    advisor = converterMethods;
    setProxyTargetClass(true);
  }

  @Override
  protected boolean isEligible(Class<?> type) {
    return EntityReader.class.isAssignableFrom(type)
        && !Modifier.isFinal(type.getModifiers())
        && super.isEligible(type);
  }

  /** R2DBC makes a projection before its query. MongoDB copies its converter for each session. */
  private @Nullable Object convert(MethodInvocation call) throws Throwable {
    Stream.of(call.getArguments()).forEach(this::checkIfProjection);
    Object result = call.proceed();
    checkIfProjection(result);
    return result instanceof EntityReader ? postProcessAfterInitialization(result, "") : result;
  }

  private void checkIfProjection(@Nullable Object value) {
    if (value instanceof EntityProjection<?, ?> read && read.isProjection()) {
      check(new Projection(classOf(read, DOMAIN_TYPE), classOf(read, MAPPED_TYPE)));
    }
  }

  private static Class<?> classOf(EntityProjection<?, ?> read, Method getter) {
    return (Class<?>) requireNonNull(invokeMethod(TYPE, invokeMethod(getter, read)));
  }

  private void check(Projection projection) {
    if (!checked.contains(projection)) {
      projection.check();
      checked.add(projection);
    }
  }

  @Override
  public Object postProcessBeforeInitialization(Object bean, String name) {
    if (bean instanceof RepositoryFactoryBeanSupport<?, ?, ?> repository) {
      repository.addRepositoryFactoryCustomizer(
          factory -> factory.addRepositoryProxyPostProcessor(this::guard));
    }
    return bean;
  }

  private void guard(ProxyFactory proxy, RepositoryInformation repository) {
    Class<?> entity = repository.getDomainType();
    Set<Method> dynamic = new HashSet<>();
    // The return type of getQueryMethods() differs between Spring Data 3 and 4.
    for (Method query : repository.getRepositoryInterface().getMethods()) {
      if (repository.isQueryMethod(query) && !namesItsOwnColumns(query)) {
        check(new Projection(entity, repository.getReturnedDomainClass(query)));
        checkFirstColumn(query, repository);
        if (List.of(query.getParameterTypes()).contains(Class.class)) {
          dynamic.add(query);
        }
      }
    }
    MethodInterceptor arguments =
        call -> {
          for (Object argument : call.getArguments()) {
            if (argument instanceof Class<?> view && dynamic.contains(call.getMethod())) {
              check(new Projection(entity, view));
            }
          }
          return call.proceed();
        };
    if (!dynamic.isEmpty()) {
      proxy.addAdvice(arguments);
    }
  }

  /** R2DBC answers a derived query for one value with the row's first column, usually the key. */
  private static void checkFirstColumn(Method query, RepositoryInformation repository) {
    Class<?> result = repository.getReturnedDomainClass(query);
    if (WrapperType.isPublic(repository.getIdType())
        && (Number.class.isAssignableFrom(result) || result == String.class)
        && repository.getRepositoryBaseClass().getName().contains(".r2dbc.")
        && query.getName().matches("(find|read|get|query|search|stream).*")
        && !MergedAnnotations.from(query).isPresent(QueryAnnotation.class)) {
      throw new IdConfigurationException(
          Members.nameOf(query) + " would return the number of a public ID.",
          "Return a projection that has the %s, or select the column in a @Query."
              .formatted(repository.getIdType().getSimpleName()));
    }
  }

  /** R2DBC is not among these, because it projects even a declared query through the entity. */
  private static boolean namesItsOwnColumns(Method query) {
    var annotations = MergedAnnotations.from(query);
    return annotations.stream(QueryAnnotation.class)
            .flatMap(found -> found.getMetaTypes().stream())
            .anyMatch(type -> type.getName().matches(".*\\.data\\.(jpa|jdbc)\\..*"))
        || annotations.stream("org.springframework.data.mongodb.repository.Aggregation")
            .flatMap(found -> Stream.of(found.getStringArray("pipeline")))
            .anyMatch(stage -> !stage.matches("(?s)\\W*(match|sort|skip|limit|sample)\\b.*"));
  }
}
