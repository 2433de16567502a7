package dev.idgen.autoconfigure;

import dev.idgen.internal.persistence.AttributeIds;
import dev.idgen.internal.persistence.DataLayer;
import dev.idgen.internal.persistence.ErasedPublicIds;
import dev.idgen.internal.persistence.JpaClasses;
import dev.idgen.internal.persistence.StoredIds;
import dev.idgen.internal.persistence.UnfilledAnnotations;
import dev.idgen.internal.persistence.data.JdbcIdCallback;
import dev.idgen.internal.persistence.data.MongoIdCallback;
import dev.idgen.internal.persistence.data.NativeProjections;
import dev.idgen.internal.persistence.data.ProjectionChecks;
import dev.idgen.internal.persistence.data.R2dbcIdCallback;
import dev.idgen.internal.persistence.data.ReactiveMongoIdCallback;
import dev.idgen.internal.persistence.data.WrapperConversions;
import dev.idgen.internal.persistence.hibernate.HibernateIdGenerator;
import dev.idgen.internal.persistence.hibernate.type.UnitKeys;
import dev.idgen.internal.persistence.mybatis.MyBatisPostProcessor;
import dev.idgen.internal.persistence.mybatis.MyBatisRuntimeHints;
import dev.idgen.internal.persistence.mybatis.WrapperTypeHandler;
import dev.idgen.internal.scan.AnnotatedTypes;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.ImportRuntimeHints;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.data.jpa.repository.query.JpaQueryMethodFactory;
import org.springframework.data.mongodb.core.ReactiveMongoOperations;
import org.springframework.orm.jpa.AbstractEntityManagerFactoryBean;

/** Hooks into whichever of Hibernate, Spring Data and MyBatis are on the class path. */
@Configuration(proxyBeanMethods = false)
final class PersistenceConfiguration {

  /** Runs after the data layers have found their entities. A test slice omits most data layers. */
  @Bean
  ApplicationListener<ContextRefreshedEvent> idgenUnfilledAnnotations(
      ApplicationContext context, ObjectProvider<TestSlice> slice) {
    return event -> {
      if (event.getApplicationContext().equals(context) && slice.getIfAvailable() == null) {
        UnfilledAnnotations.report(context);
      }
    };
  }

  @Bean
  SmartInitializingSingleton idgenErasedPublicIds(
      AnnotatedTypes types, ObjectProvider<DataLayer> layers) {
    return () -> ErasedPublicIds.refuse(types, layers.stream().toList());
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(
      name = {
        "org.hibernate.Session",
        "org.springframework.orm.jpa.AbstractEntityManagerFactoryBean"
      })
  static final class Hibernate {

    @Bean
    DataLayer idgenHibernateDataLayer() {
      return new JpaClasses();
    }

    /** Unlike Boot's customizer, a post-processor also reaches factories that are built by hand. */
    @Bean
    static BeanPostProcessor idgenHibernatePostProcessor(ConfigurableListableBeanFactory beans) {
      return new BeanPostProcessor() {
        @Override
        public Object postProcessBeforeInitialization(Object bean, String name) {
          if (bean instanceof AbstractEntityManagerFactoryBean factory) {
            var ids = new AttributeIds(beans, name);
            JpaClasses.claimEarly(beans, ids);
            var source = new HibernateIdGenerator.Source(ids::generatorFor);
            factory.getJpaPropertyMap().put(HibernateIdGenerator.SOURCE, source);
            factory.getJpaPropertyMap().put(UnitKeys.SETTING, new UnitKeys(ids.stored().keys()));
          }
          return bean;
        }
      };
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(
      name = {"org.hibernate.Session", "org.springframework.data.jpa.repository.NativeQuery"})
  static final class SpringDataJpa {
    @Bean
    @ConditionalOnMissingBean
    JpaQueryMethodFactory idgenNativeProjections(BeanFactory beans) {
      return new NativeProjections(new StoredIds(beans));
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "org.springframework.data.jdbc.core.mapping.JdbcMappingContext")
  static final class Jdbc {
    @Bean
    JdbcIdCallback idgenJdbcCallback(ConfigurableListableBeanFactory beans) {
      return new JdbcIdCallback(beans);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "org.springframework.data.mongodb.core.mapping.MongoMappingContext")
  static final class Mongo {
    @Bean
    MongoIdCallback idgenMongoCallback(ConfigurableListableBeanFactory beans) {
      return new MongoIdCallback(beans);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(
      name = {
        "org.springframework.data.mongodb.core.mapping.MongoMappingContext",
        "com.mongodb.reactivestreams.client.MongoClient",
        "reactor.core.publisher.Mono"
      })
  static final class ReactiveMongo {
    @Bean
    ReactiveMongoIdCallback idgenReactiveMongoCallback(
        MongoIdCallback blocking, ObjectProvider<ReactiveMongoOperations> templates) {
      return new ReactiveMongoIdCallback(blocking, templates);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "org.springframework.data.r2dbc.mapping.R2dbcMappingContext")
  static final class R2dbc {
    @Bean
    R2dbcIdCallback idgenR2dbcCallback(ConfigurableListableBeanFactory beans) {
      return new R2dbcIdCallback(beans);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "org.springframework.data.convert.CustomConversions")
  static final class SpringData {
    @Bean
    static WrapperConversions idgenWrapperConversions(BeanFactory beans) {
      return new WrapperConversions(new StoredIds(beans));
    }

    @Bean
    static ProjectionChecks idgenProjectionChecks() {
      return new ProjectionChecks();
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(
      name = {
        "org.apache.ibatis.session.SqlSessionFactory",
        "org.mybatis.spring.mapper.MapperFactoryBean"
      })
  @ImportRuntimeHints(MyBatisRuntimeHints.class)
  static final class MyBatis {
    @Bean
    static MyBatisPostProcessor idgenMyBatisPostProcessor(ConfigurableListableBeanFactory beans) {
      return new MyBatisPostProcessor(beans);
    }
  }

  /**
   * A starter parses XML result maps, which need their type handlers, before its factory exists.
   */
  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "org.mybatis.spring.boot.autoconfigure.ConfigurationCustomizer")
  static final class MyBatisStarter {
    @Bean
    org.mybatis.spring.boot.autoconfigure.ConfigurationCustomizer idgenMyBatisTypeHandlers(
        AnnotatedTypes types, BeanFactory beans) {
      return configuration ->
          WrapperTypeHandler.register(types.wrappers(), configuration, new StoredIds(beans));
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "com.baomidou.mybatisplus.autoconfigure.ConfigurationCustomizer")
  static final class MyBatisPlusStarter {
    @Bean
    com.baomidou.mybatisplus.autoconfigure.ConfigurationCustomizer idgenMyBatisPlusTypeHandlers(
        AnnotatedTypes types, BeanFactory beans) {
      return configuration ->
          WrapperTypeHandler.register(types.wrappers(), configuration, new StoredIds(beans));
    }
  }
}
