package dev.idgen.autoconfigure;

import dev.idgen.TimeSource;
import dev.idgen.decode.IdDecoder;
import dev.idgen.flake.FlakeGenerator;
import dev.idgen.internal.beans.BeanLookup;
import dev.idgen.internal.machineid.GeneratorBeans;
import dev.idgen.internal.machineid.SnowflakeGeneratorFactory;
import dev.idgen.internal.range.RangeStores;
import dev.idgen.ksuid.KsuidGenerator;
import dev.idgen.nanoid.NanoIdGenerator;
import dev.idgen.objectid.ObjectIdGenerator;
import dev.idgen.publicid.PublicIds;
import dev.idgen.range.RangeGenerators;
import dev.idgen.range.RangeStore;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.snowflake.SnowflakeLayout;
import dev.idgen.ulid.UlidGenerator;
import dev.idgen.uuid.UuidV4Generator;
import dev.idgen.uuid.UuidV7Generator;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.ImportRuntimeHints;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;

/**
 * Defines a generator bean for each scheme, the decoder and the integrations. Each bean backs off
 * to the application's own, and a generator is created only when something needs it. A {@link
 * TimeSource} bean replaces the clock that IDs are stamped with. Only this class's name is API.
 */
@AutoConfiguration
@EnableConfigurationProperties(IdgenProperties.class)
@Import({
  SnowflakeConfiguration.class,
  PersistenceConfiguration.class,
  SeriesConfiguration.class,
  TextConfiguration.class,
  ActuatorConfiguration.class
})
@ImportRuntimeHints(IdgenRuntimeHints.class)
public final class IdgenAutoConfiguration {
  private static final String RANGES = "idgenRangeGenerators";

  IdgenAutoConfiguration() {}

  /** It runs before binding, whose own error for a wrong key names no remedy. */
  @Bean
  static BeanFactoryPostProcessor idgenKeyCheck(ConfigurableEnvironment environment) {
    return beans -> UnknownKeys.check(environment);
  }

  @Bean
  @Lazy
  @ConditionalOnMissingBean
  UuidV7Generator idgenUuidV7Generator(ObjectProvider<TimeSource> time) {
    return UuidV7Generator.create(orSystem(time));
  }

  @Bean
  @Lazy
  @ConditionalOnMissingBean
  UuidV4Generator idgenUuidV4Generator() {
    return UuidV4Generator.create();
  }

  @Bean
  @Lazy
  @ConditionalOnMissingBean
  UlidGenerator idgenUlidGenerator(ObjectProvider<TimeSource> time) {
    return UlidGenerator.create(orSystem(time));
  }

  @Bean
  @Lazy
  @ConditionalOnMissingBean
  KsuidGenerator idgenKsuidGenerator(ObjectProvider<TimeSource> time) {
    return KsuidGenerator.create(orSystem(time));
  }

  @Bean
  @Lazy
  @ConditionalOnMissingBean
  ObjectIdGenerator idgenObjectIdGenerator(ObjectProvider<TimeSource> time) {
    return ObjectIdGenerator.create(orSystem(time));
  }

  @Bean
  @Lazy
  @ConditionalOnMissingBean
  NanoIdGenerator idgenNanoIdGenerator() {
    return NanoIdGenerator.create();
  }

  @Bean
  @Lazy
  @ConditionalOnMissingBean
  FlakeGenerator idgenFlakeGenerator(SnowflakeGenerator snowflake) {
    return FlakeGenerator.create(snowflake);
  }

  @Bean(name = RANGES, destroyMethod = "stop")
  @Lazy
  @ConditionalOnMissingBean
  RangeGenerators idgenRangeGenerators(
      IdgenProperties properties,
      ObjectProvider<RangeStore> own,
      ObjectProvider<TestSlice> slice,
      ConfigurableListableBeanFactory factory,
      Environment environment) {
    RangeStores stores =
        new RangeStores(
            new BeanLookup(factory, RANGES),
            environment,
            properties.range().dataSource(),
            properties.sql());
    RangeStore store =
        own.getIfAvailable(
            () ->
                slice.getIfAvailable() == null
                    ? stores.choose(
                        properties.range().ticketServers().stream()
                            .map(IdgenProperties.TicketServer::toServer)
                            .toList())
                    : stores.chooseForTestSlice());
    return RangeGenerators.create(store, properties.range().blockSize());
  }

  @Bean
  @Lazy
  @ConditionalOnMissingBean
  PublicIds idgenPublicIds(IdgenProperties properties) {
    return PublicIds.withKeys(properties.publicId().keys());
  }

  @Bean
  @Lazy
  @ConditionalOnMissingBean
  IdDecoder idgenIdDecoder(
      IdgenProperties properties,
      SnowflakeLayout layout,
      ObjectProvider<PublicIds> publicIds,
      ObjectProvider<TimeSource> time,
      ConfigurableListableBeanFactory beans) {
    SnowflakeGenerator own =
        beans.containsBean(GeneratorBeans.DEFAULT)
            ? null
            : beans.getBeanProvider(SnowflakeGenerator.class).getIfUnique();
    IdDecoder decoder = IdDecoder.create(own == null ? layout : own.layout(), orSystem(time));
    return properties.publicId().reveal() ? decoder.revealing(publicIds.getObject()) : decoder;
  }

  @Bean
  @Lazy(false)
  IdgenLifecycle idgenLifecycle(
      ConfigurableApplicationContext context,
      IdgenProperties properties,
      SnowflakeGeneratorFactory checkedSettings) {
    if (properties.publicId().reveal() || !properties.publicId().keys().isEmpty()) {
      context.getBean(PublicIds.class); // A bad key fails startup, not the first request.
    }
    new GeneratorBeans(context.getBeanFactory()).logReplacement();
    return new IdgenLifecycle(context);
  }

  private static TimeSource orSystem(ObjectProvider<TimeSource> time) {
    return time.getIfAvailable(TimeSource::system);
  }
}
