package dev.idgen.internal.persistence.data;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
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
  private final Set<Projection> checked = ConcurrentHashMap.newKeySet();

  /** The results of a repository's own SQL. R2DBC gives them to its converter as projections. */
  private final Set<Projection> ofOwnSql = ConcurrentHashMap.newKeySet();

  public ProjectionChecks() {
    var converterMethods = new NameMatchMethodPointcutAdvisor((MethodInterceptor) this::convert);
    converterMethods.setMappedNames("project", "with");
    advisor = converterMethods;
    setProxyTargetClass(true);
  }

  @Override
  protected boolean isEligible(Class<?> type) {
    return EntityReader.class.isAssignableFrom(type)
        && !Modifier.isFinal(type.getModifiers())
        && super.isEligible(type);
  }

  /** MongoDB's converter copies itself for each client session. */
  private @Nullable Object convert(MethodInvocation call) throws Throwable {
    for (Object argument : call.getArguments()) {
      if (argument instanceof EntityProjection<?, ?> read && read.isProjection()) {
        var projection =
            new Projection(read.getDomainType().getType(), read.getMappedType().getType());
        if (!ofOwnSql.contains(projection)) {
          check(projection);
        }
      }
    }
    Object result = call.proceed();
    return result instanceof EntityReader ? postProcessAfterInitialization(result, "") : result;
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
    Map<Method, Consumer<Projection>> dynamic = new HashMap<>();
    // The return type of getQueryMethods() differs between Spring Data 3 and 4.
    for (Method query : repository.getRepositoryInterface().getMethods()) {
      if (repository.isQueryMethod(query)) {
        Consumer<Projection> admit = isOwnSql(query) ? ofOwnSql::add : this::check;
        admit.accept(new Projection(entity, repository.getReturnedDomainClass(query)));
        if (List.of(query.getParameterTypes()).contains(Class.class)) {
          dynamic.put(query, admit);
        }
      }
    }
    MethodInterceptor arguments =
        call -> {
          Consumer<Projection> admit = dynamic.get(call.getMethod());
          for (Object argument : call.getArguments()) {
            if (admit != null && argument instanceof Class<?> view) {
              admit.accept(new Projection(entity, view));
            }
          }
          return call.proceed();
        };
    if (!dynamic.isEmpty()) {
      proxy.addAdvice(arguments);
    }
  }

  /** Such a query names its columns itself. In MongoDB, that is a pipeline that groups. */
  private static boolean isOwnSql(Method query) {
    var annotations = MergedAnnotations.from(query);
    return annotations.stream(QueryAnnotation.class)
            .flatMap(found -> found.getMetaTypes().stream())
            .anyMatch(type -> type.getName().matches(".*\\.data\\.(jpa|jdbc|r2dbc)\\..*"))
        || annotations.stream("org.springframework.data.mongodb.repository.Aggregation")
            .flatMap(found -> Stream.of(found.getStringArray("pipeline")))
            .anyMatch(stage -> stage.matches("(?s)\\W*\\$(group|bucket|sortByCount).*"));
  }
}
