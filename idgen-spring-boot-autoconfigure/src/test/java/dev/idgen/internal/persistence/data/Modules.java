package dev.idgen.internal.persistence.data;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.reactivestreams.client.MongoClient;
import dev.idgen.internal.persistence.Forms;
import dev.idgen.servers.Mongo;
import dev.idgen.servers.Postgres;
import io.r2dbc.spi.ConnectionFactories;
import io.r2dbc.spi.ConnectionFactory;
import java.util.Collection;
import java.util.List;
import javax.sql.DataSource;
import org.bson.UuidRepresentation;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.convert.converter.Converter;
import org.springframework.data.convert.ReadingConverter;
import org.springframework.data.convert.WritingConverter;
import org.springframework.data.jdbc.repository.config.AbstractJdbcConfiguration;
import org.springframework.data.mapping.context.MappingContext;
import org.springframework.data.mongodb.config.AbstractMongoClientConfiguration;
import org.springframework.data.mongodb.config.AbstractReactiveMongoConfiguration;
import org.springframework.data.mongodb.core.convert.MongoCustomConversions.MongoConverterConfigurationAdapter;
import org.springframework.data.r2dbc.config.AbstractR2dbcConfiguration;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.r2dbc.connection.R2dbcTransactionManager;
import org.springframework.transaction.annotation.EnableTransactionManagement;

/**
 * Spring Data modules, configured in the same way on each line of Boot. Each has custom conversions
 * of the application's own, for {@link Money}.
 */
final class Modules {
  private Modules() {}

  record Money(int cents) {}

  @WritingConverter
  static class MoneyWriter implements Converter<Money, String> {
    @Override
    public String convert(Money money) {
      return money.cents() + "c";
    }
  }

  @ReadingConverter
  static class MoneyReader implements Converter<String, Money> {
    @Override
    public Money convert(String text) {
      return new Money(Integer.parseInt(text.replace("c", "")));
    }
  }

  private static List<Object> converters() {
    return List.of(new MoneyWriter(), new MoneyReader());
  }

  static String[] urlsOf(Postgres postgres, Mongo mongo) {
    return new String[] {
      "postgres=" + postgres.url(),
      "r2dbc=r2dbc:postgresql://postgres@127.0.0.1:" + postgres.port + "/postgres",
      "mongo=" + mongo.url(),
      "idgen.public-id.keys=" + Forms.KEY + "," + Forms.OTHER_KEY
    };
  }

  /** Makes an entity known at startup, as a repository or a scan does. */
  static ApplicationContextRunner knowing(ApplicationContextRunner runner, Class<?> entity) {
    return runner.withBean(
        BeanPostProcessor.class,
        () ->
            new BeanPostProcessor() {
              @Override
              public Object postProcessAfterInitialization(Object bean, String name) {
                if (bean instanceof MappingContext<?, ?> context) {
                  context.getPersistentEntity(entity);
                }
                return bean;
              }
            });
  }

  static class Jdbc extends AbstractJdbcConfiguration {
    @Bean
    DataSource dataSource(@Value("${postgres}") String url) {
      return new DriverManagerDataSource(url);
    }

    @Bean
    NamedParameterJdbcTemplate jdbc(DataSource dataSource) {
      return new NamedParameterJdbcTemplate(dataSource);
    }

    @Bean
    JdbcTransactionManager transactionManager(DataSource dataSource) {
      return new JdbcTransactionManager(dataSource);
    }

    @Override
    protected Collection<String> getMappingBasePackages() {
      return List.of();
    }

    @Override
    protected List<?> userConverters() {
      return converters();
    }
  }

  @Configuration
  @EnableTransactionManagement
  static class R2dbc extends AbstractR2dbcConfiguration {
    @Value("${r2dbc}")
    String url;

    @Bean
    @Override
    public ConnectionFactory connectionFactory() {
      return ConnectionFactories.get(url);
    }

    @Bean
    R2dbcTransactionManager transactionManager(ConnectionFactory connections) {
      return new R2dbcTransactionManager(connections);
    }

    @Override
    protected Collection<String> getMappingBasePackages() {
      return List.of();
    }

    @Override
    protected List<Object> getCustomConverters() {
      return converters();
    }
  }

  @Configuration
  static class BlockingMongo extends AbstractMongoClientConfiguration {
    @Value("${mongo}")
    String url;

    @Bean
    @Override
    public com.mongodb.client.MongoClient mongoClient() {
      return super.mongoClient();
    }

    @Override
    protected void configureClientSettings(MongoClientSettings.Builder settings) {
      settings.applyConnectionString(new ConnectionString(url));
      settings.uuidRepresentation(UuidRepresentation.STANDARD);
    }

    @Override
    protected String getDatabaseName() {
      return "test";
    }

    @Override
    protected Collection<String> getMappingBasePackages() {
      return List.of();
    }
  }

  @Configuration
  static class ReactiveMongo extends AbstractReactiveMongoConfiguration {
    @Value("${mongo}")
    String url;

    /** A bean, so that it is closed with the context. */
    @Bean
    @Override
    public MongoClient reactiveMongoClient() {
      return super.reactiveMongoClient();
    }

    @Override
    protected void configureClientSettings(MongoClientSettings.Builder settings) {
      settings.applyConnectionString(new ConnectionString(url));
      settings.uuidRepresentation(UuidRepresentation.STANDARD);
    }

    @Override
    protected String getDatabaseName() {
      return "test";
    }

    @Override
    protected Collection<String> getMappingBasePackages() {
      return List.of();
    }

    @Override
    protected void configureConverters(MongoConverterConfigurationAdapter adapter) {
      adapter.registerConverters(converters());
    }
  }
}
