package dev.idgen.autoconfigure;

import dev.idgen.decode.IdDecoder;
import dev.idgen.internal.actuate.Boot3HealthIndicator;
import dev.idgen.internal.actuate.FleetEndpoint;
import dev.idgen.internal.actuate.FleetWebExtension;
import dev.idgen.internal.actuate.IdgenEndpoint;
import dev.idgen.internal.actuate.IdgenHealthIndicator;
import dev.idgen.internal.actuate.IdgenMeters;
import dev.idgen.internal.actuate.IdgenState;
import dev.idgen.internal.actuate.IdgenWebExtension;
import dev.idgen.internal.actuate.RangeMeters;
import dev.idgen.internal.machineid.GeneratorBeans;
import dev.idgen.internal.machineid.SnowflakeGeneratorFactory;
import dev.idgen.series.SeriesCatalog;
import dev.idgen.snowflake.SnowflakeLayout;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The endpoints, the health indicator and the meters. */
@Configuration(proxyBeanMethods = false)
final class ActuatorConfiguration {
  private static final String HEALTH = "idgenHealthIndicator";

  @Bean
  IdgenState idgenState(
      ConfigurableListableBeanFactory beans,
      SnowflakeLayout layout,
      SnowflakeGeneratorFactory factory) {
    return new IdgenState(new GeneratorBeans(beans), layout, factory::isPinnedToOrdinal);
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(ConditionalOnAvailableEndpoint.class)
  static final class Endpoints {
    @Bean
    @ConditionalOnAvailableEndpoint
    IdgenEndpoint idgenEndpoint(
        IdgenState state,
        ObjectProvider<IdDecoder> decoder,
        ObjectProvider<SeriesCatalog> catalogs) {
      return new IdgenEndpoint(
          state,
          decoder::getObject,
          () -> catalogs.stream().flatMap(catalog -> catalog.all().stream()).toList());
    }

    @Bean
    @ConditionalOnBean(IdgenEndpoint.class)
    IdgenWebExtension idgenWebExtension(IdgenEndpoint endpoint) {
      return new IdgenWebExtension(endpoint);
    }

    @Bean
    @ConditionalOnAvailableEndpoint
    FleetEndpoint idgenFleetEndpoint(IdgenState state) {
      return new FleetEndpoint(state);
    }

    @Bean
    @ConditionalOnBean(FleetEndpoint.class)
    FleetWebExtension idgenFleetWebExtension(FleetEndpoint endpoint) {
      return new FleetWebExtension(endpoint);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "org.springframework.boot.health.contributor.HealthIndicator")
  static final class Health {
    @Bean(HEALTH)
    @ConditionalOnMissingBean(name = HEALTH)
    @ConditionalOnEnabledHealthIndicator("idgen")
    IdgenHealthIndicator idgenHealthIndicator(IdgenState state) {
      return new IdgenHealthIndicator(state);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = Boot3HealthIndicator.INDICATOR)
  static final class Boot3Health {
    @Bean(HEALTH)
    @ConditionalOnMissingBean(name = HEALTH)
    @ConditionalOnExpression(
        "${management.health.idgen.enabled:${management.health.defaults.enabled:true}}")
    Boot3HealthIndicator idgenHealthIndicator(ObjectProvider<IdgenState> state) {
      return new Boot3HealthIndicator(state);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "io.micrometer.core.instrument.binder.MeterBinder")
  static final class Meters {
    @Bean
    IdgenMeters idgenMeters(IdgenState state) {
      return new IdgenMeters(state);
    }

    @Bean
    static RangeMeters idgenRangeMeters() {
      return new RangeMeters();
    }
  }
}
