package dev.idgen.internal.persistence.mybatis;

import dev.idgen.internal.persistence.AttributeIds;
import dev.idgen.internal.persistence.DataLayer;
import dev.idgen.internal.persistence.StoredIds;
import dev.idgen.internal.scan.AnnotatedTypes;
import dev.idgen.internal.wrapper.WrapperType;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSessionFactory;
import org.mybatis.spring.mapper.MapperFactoryBean;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/**
 * Adds the interceptor and the type handlers to every {@link SqlSessionFactory} bean. Unlike an
 * {@code Interceptor} bean, a post-processor also reaches factories that are built by hand.
 */
public final class MyBatisPostProcessor
    implements BeanPostProcessor, SmartInitializingSingleton, DataLayer {
  private final ConfigurableListableBeanFactory beans;
  private final StoredIds ids;
  private final Map<Configuration, IdInterceptor> interceptors = new ConcurrentHashMap<>();
  private final Set<Class<?>> inserted = ConcurrentHashMap.newKeySet();

  public MyBatisPostProcessor(ConfigurableListableBeanFactory beans) {
    this.beans = beans;
    this.ids = new StoredIds(beans);
  }

  /** Finds the wrappers outside the scanned packages, before MyBatis parses the mapper. */
  @Override
  public Object postProcessBeforeInitialization(Object bean, String name) {
    if (bean instanceof MapperFactoryBean<?> mapper
        && mapper.getMapperInterface() != null
        && mapper.getSqlSessionTemplate() != null) {
      WrapperTypeHandler.register(
          MapperTypes.reachableFrom(mapper.getMapperInterface()).stream()
              .filter(WrapperType::isWrapper)
              .map(WrapperType::of)
              .toList(),
          mapper.getSqlSessionTemplate().getConfiguration(),
          ids);
    }
    return bean;
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    if (bean instanceof SqlSessionFactory factory && factory.getConfiguration() != null) {
      Configuration configuration = factory.getConfiguration();
      var interceptor = new IdInterceptor(configuration, new AttributeIds(beans, name));
      if (interceptors.putIfAbsent(configuration, interceptor) == null) {
        configuration.addInterceptor(interceptor);
        WrapperTypeHandler.register(
            beans.getBean(AnnotatedTypes.class).wrappers(), configuration, ids);
      }
    }
    return bean;
  }

  /** Validates the annotations, and takes the lease before the first insert needs it. */
  @Override
  public void afterSingletonsInstantiated() {
    beans.getBeansOfType(SqlSessionFactory.class); // A FactoryBean creates its object on demand.
    interceptors.forEach(
        (configuration, interceptor) -> {
          MapperChecks.check(configuration, ids);
          for (Class<?> type : MapperTypes.inserted(configuration)) {
            inserted.add(type);
            interceptor.propertiesOf(type).forEach(each -> each.attribute().generator());
          }
        });
  }

  @Override
  public boolean stores(Class<?> declaringClass) {
    return inserted.stream().anyMatch(type -> DataLayer.isInHierarchy(declaringClass, type));
  }
}
