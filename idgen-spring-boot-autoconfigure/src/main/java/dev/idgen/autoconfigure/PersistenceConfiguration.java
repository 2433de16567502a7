package dev.idgen.autoconfigure;

import dev.idgen.internal.persistence.AttributeIds;
import dev.idgen.internal.persistence.data.JdbcIdCallback;
import dev.idgen.internal.persistence.data.MongoIdCallback;
import dev.idgen.internal.persistence.hibernate.HibernateIdGenerator;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.orm.jpa.AbstractEntityManagerFactoryBean;

/** Hooks into whichever of Hibernate, Spring Data JDBC and Spring Data MongoDB is present. */
@Configuration(proxyBeanMethods = false)
final class PersistenceConfiguration {

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(
      name = {
        "org.hibernate.Session",
        "org.springframework.orm.jpa.AbstractEntityManagerFactoryBean"
      })
  static final class Hibernate {

    /** Unlike Boot's customizer, a post-processor also reaches factories that are built by hand. */
    @Bean
    static BeanPostProcessor idgenHibernatePostProcessor(ConfigurableListableBeanFactory beans) {
      return new BeanPostProcessor() {
        @Override
        public Object postProcessBeforeInitialization(Object bean, String name) {
          if (bean instanceof AbstractEntityManagerFactoryBean factory) {
            var source =
                new HibernateIdGenerator.Source(
                    new AttributeIds(beans, name)::generatorFor, AttributeIds::isUnset);
            factory.getJpaPropertyMap().put(HibernateIdGenerator.SOURCE, source);
          }
          return bean;
        }
      };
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
}
