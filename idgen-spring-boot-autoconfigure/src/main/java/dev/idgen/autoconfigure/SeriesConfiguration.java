package dev.idgen.autoconfigure;

import dev.idgen.TimeSource;
import dev.idgen.internal.actuate.SeriesMeters;
import dev.idgen.internal.beans.BeanLookup;
import dev.idgen.internal.persistence.hibernate.series.events.SeriesIntegrator;
import dev.idgen.internal.scan.AnnotatedTypes;
import dev.idgen.internal.series.ConfiguredSeries;
import dev.idgen.internal.series.MisplacedNumbers;
import dev.idgen.internal.series.SeriesLifecycle;
import dev.idgen.internal.series.SeriesWaits;
import dev.idgen.publicid.PublicIds;
import dev.idgen.series.SeriesCatalog;
import dev.idgen.series.internal.Catalog;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.annotation.RegisterReflection;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.ConfigurationPropertyState;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotatedTypeMetadata;
import org.springframework.orm.jpa.AbstractEntityManagerFactoryBean;

/**
 * Defines the {@link SeriesCatalog} bean from {@code idgen.series.*}, and hands it to Hibernate.
 * With no series there is no catalog.
 */
@Configuration(proxyBeanMethods = false)
final class SeriesConfiguration {
  /** It loads entities, so it waits until Hibernate has had the chance to enhance them. */
  @Bean
  ApplicationListener<ContextRefreshedEvent> idgenMisplacedNumbers(
      ApplicationContext context,
      ObjectProvider<SeriesCatalog> catalog,
      ObjectProvider<TestSlice> slice) {
    return event -> {
      if (event.getApplicationContext().equals(context)) {
        // A slice may load none of the entities, and then needs no series.
        boolean hasSeries = slice.getIfAvailable() != null || catalog.getIfAvailable() != null;
        context
            .getBean(AnnotatedTypes.class)
            .others()
            .forEach(type -> MisplacedNumbers.refuse(type, hasSeries));
      }
    };
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(
      name = {
        "org.hibernate.Session",
        "org.springframework.orm.jpa.AbstractEntityManagerFactoryBean"
      })
  @RegisterReflection(
      classNames = {
        "org.hibernate.event.spi.AbstractEvent",
        "dev.idgen.internal.persistence.hibernate.series.SeriesGenerator"
      },
      memberCategories = {
        MemberCategory.INVOKE_PUBLIC_METHODS,
        MemberCategory.INVOKE_PUBLIC_CONSTRUCTORS
      })
  static final class Hibernate {

    /** It gets the beans now, because a deferred bootstrap must not create any on its thread. */
    @Bean
    static BeanPostProcessor idgenSeriesPostProcessor(ConfigurableListableBeanFactory beans) {
      return new BeanPostProcessor() {
        @Override
        public Object postProcessBeforeInitialization(Object bean, String name) {
          if (bean instanceof AbstractEntityManagerFactoryBean unit) {
            beans
                .getBeanProvider(SeriesCatalog.class)
                .ifAvailable(catalog -> handTo(unit, name, catalog, beans));
          }
          return bean;
        }
      };
    }

    private static void handTo(
        AbstractEntityManagerFactoryBean unit,
        String name,
        SeriesCatalog catalog,
        ConfigurableListableBeanFactory beans) {
      unit.getJpaPropertyMap().putIfAbsent(SeriesIntegrator.CATALOG, catalog);
      ConfiguredSeries configured = beans.getBeanProvider(ConfiguredSeries.class).getIfAvailable();
      if (configured != null) {
        SeriesIntegrator.Reach reach =
            series -> configured.checkReach(series, name, unit.getDataSource());
        unit.getJpaPropertyMap().put(SeriesIntegrator.REACH, reach);
      }
    }
  }

  static final class OnAnySeries implements Condition {
    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
      ConfigurationPropertyName series = ConfigurationPropertyName.of("idgen.series");
      for (var source : ConfigurationPropertySources.get(context.getEnvironment())) {
        if (source.containsDescendantOf(series) == ConfigurationPropertyState.PRESENT) {
          return true;
        }
      }
      return false;
    }
  }

  @Configuration(proxyBeanMethods = false)
  @Conditional(OnAnySeries.class)
  @EnableConfigurationProperties(SeriesProperties.class)
  static final class Configured {
    private static final String CATALOG = "idgenSeriesCatalog";

    @Bean
    @Lazy
    ConfiguredSeries idgenConfiguredSeries(
        SeriesProperties properties,
        IdgenProperties common,
        ConfigurableListableBeanFactory beans,
        Environment environment,
        ObjectProvider<TestSlice> slice) {
      return new ConfiguredSeries(
          properties.distinct(),
          common.sql(),
          new BeanLookup(beans, CATALOG),
          environment,
          slice.getIfAvailable() != null);
    }

    @Bean(CATALOG)
    @Lazy
    @ConditionalOnMissingBean
    SeriesCatalog idgenSeriesCatalog(
        ConfiguredSeries series,
        ObjectProvider<TimeSource> time,
        ObjectProvider<SeriesWaits> waits,
        ObjectProvider<PublicIds> publicIds) {
      SeriesWaits meters = waits.getIfAvailable(() -> (name, nanos) -> {});
      return new Catalog(
          series.all(),
          time.getIfAvailable(TimeSource::system),
          meters::record,
          publicIds::getIfUnique);
    }

    /** Boot 3.5 loads this class in every test slice, also in those without a database. */
    @Bean
    SeriesLifecycle idgenSeriesLifecycle(
        ConfigurableListableBeanFactory beans,
        ObjectProvider<SeriesCatalog> catalog,
        ObjectProvider<TestSlice> slice) {
      boolean unused =
          slice.getIfAvailable() != null
              && new BeanLookup(beans, CATALOG).namesOf(BeanLookup.DATA_SOURCE).isEmpty();
      return new SeriesLifecycle(() -> unused ? null : catalog.getObject());
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "io.micrometer.core.instrument.binder.MeterBinder")
    static final class Meters {
      @Bean
      SeriesMeters idgenSeriesMeters(SeriesProperties properties) {
        return new SeriesMeters(properties.distinct().keySet());
      }
    }
  }
}
