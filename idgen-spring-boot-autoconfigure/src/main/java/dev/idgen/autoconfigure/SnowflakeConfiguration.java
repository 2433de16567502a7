package dev.idgen.autoconfigure;

import dev.idgen.TimeSource;
import dev.idgen.internal.beans.BeanLookup;
import dev.idgen.internal.machineid.GeneratorBeans;
import dev.idgen.internal.machineid.SnowflakeGeneratorFactory;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.snowflake.SnowflakeLayout;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;

/** The Snowflake layout, the default generator, and the means to build more. */
@Configuration(proxyBeanMethods = false)
final class SnowflakeConfiguration {
  private static final String BUILDERS = "idgenSnowflakeBuilderFactory";

  private final IdgenProperties properties;
  private final Environment environment;
  private final ConfigurableListableBeanFactory beans;

  SnowflakeConfiguration(
      IdgenProperties properties, Environment environment, ConfigurableListableBeanFactory beans) {
    this.properties = properties;
    this.environment = environment;
    this.beans = beans;
  }

  @Bean
  @ConditionalOnMissingBean
  SnowflakeLayout idgenSnowflakeLayout() {
    return Layouts.of(properties);
  }

  @Bean
  SnowflakeGeneratorFactory idgenSnowflakeGeneratorFactory(SnowflakeLayout layout) {
    return new SnowflakeGeneratorFactory(
        properties.machineId(),
        properties.lease(),
        properties.sql(),
        layout,
        new BeanLookup(beans, GeneratorBeans.DEFAULT),
        environment);
  }

  @Bean(GeneratorBeans.DEFAULT)
  @Lazy
  @ConditionalOnMissingBean
  SnowflakeGenerator idgenSnowflakeGenerator(SnowflakeGeneratorFactory factory) {
    return isTestSlice() ? factory.buildForTestSlice(builder()) : factory.build(builder());
  }

  @Bean(BUILDERS)
  @Lazy
  @ConditionalOnMissingBean
  SnowflakeBuilderFactory idgenSnowflakeBuilderFactory(SnowflakeGeneratorFactory factory) {
    return namespace ->
        isTestSlice()
            ? factory.prepareForTestSlice(builder())
            : factory.prepare(builder(), namespace, BUILDERS);
  }

  private SnowflakeGenerator.Builder builder() {
    return SnowflakeGenerator.builder()
        .timeSource(beans.getBeanProvider(TimeSource.class).getIfAvailable(TimeSource::system))
        .onRollback(properties.clock().onRollback())
        .maxWait(properties.clock().maxWait());
  }

  private boolean isTestSlice() {
    return beans.getBeanProvider(TestSlice.class).getIfAvailable() != null;
  }
}
