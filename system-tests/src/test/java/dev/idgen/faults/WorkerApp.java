package dev.idgen.faults;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.zaxxer.hikari.HikariDataSource;
import dev.idgen.IdUnavailableException;
import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import dev.idgen.range.RangeGenerators;
import dev.idgen.snowflake.SnowflakeGenerator;
import io.kubernetes.client.openapi.ApiClient;
import io.kubernetes.client.util.Config;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import javax.sql.DataSource;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.data.redis.autoconfigure.DataRedisAutoConfiguration;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * An application that makes IDs without end and writes each down. It prints its failed calls and
 * its health, and obeys the word in the file "command".
 */
@Configuration(proxyBeanMethods = false)
@ImportAutoConfiguration(IdgenAutoConfiguration.class)
class WorkerApp {

  /** A pool outside which idgen opens no connection of its own. */
  public static class OtherPool extends HikariDataSource {}

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnProperty(name = "idgen.lease.store", havingValue = "redis")
  @ImportAutoConfiguration(DataRedisAutoConfiguration.class)
  static class WithRedis {}

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnProperty("spring.datasource.url")
  @ImportAutoConfiguration(DataSourceAutoConfiguration.class)
  static class WithDatabase {}

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnProperty("worker.kubeconfig")
  static class WithKubernetes {
    @Bean
    ApiClient apiClient(
        @Value("${worker.kubeconfig}") String config, @Value("${worker.api-server}") String url)
        throws IOException {
      return Config.fromConfig(config).setBasePath(url);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnProperty("worker.mongodb")
  static class WithMongoDb {
    @Bean
    MongoDatabase database(@Value("${worker.mongodb}") String url) {
      return MongoClients.create(url).getDatabase("test");
    }
  }

  @Bean
  LongSupplier ids(ApplicationContext context, @Value("${worker.range:}") String range) {
    return range.isEmpty()
        ? context.getBean(SnowflakeGenerator.class)::nextId
        : context.getBean(RangeGenerators.class).named(range)::nextId;
  }

  public static void main(String[] args) throws Exception {
    var context =
        new SpringApplicationBuilder(WorkerApp.class)
            .web(WebApplicationType.NONE)
            .properties("spring.main.banner-mode=off")
            .run(args);
    LongSupplier ids = context.getBean(LongSupplier.class);
    HealthIndicator indicator = context.getBean("idgenHealthIndicator", HealthIndicator.class);
    List<Connection> hogged = new ArrayList<>();
    int size = context.getEnvironment().getProperty("worker.batch", Integer.class, 100);
    String health = "";
    try (OutputStream journal = new FileOutputStream("ids", true)) {
      while (true) {
        switch (Files.readString(Path.of("command"))) {
          case "stop" -> stopUntilTold(context);
          case "hog" -> hog(context.getBean(HikariDataSource.class), hogged);
          case "roll back" ->
              new TransactionTemplate(new JdbcTransactionManager(context.getBean(DataSource.class)))
                  .executeWithoutResult(
                      transaction -> {
                        mint(ids, size, journal);
                        transaction.setRollbackOnly();
                      });
          default -> free(hogged);
        }
        mint(ids, size, journal);
        Health now = indicator.health();
        String state =
            now.getStatus() + (now.getDetails().containsKey("warning") ? " with a warning" : "");
        if (!state.equals(health)) {
          System.out.println("Health: " + state);
          health = state;
        }
        Thread.sleep(10);
      }
    }
  }

  private static void mint(LongSupplier ids, int size, OutputStream journal) {
    ByteBuffer batch = ByteBuffer.allocate(size * Long.BYTES);
    long asked = 0;
    try {
      while (batch.hasRemaining()) {
        asked = System.nanoTime();
        batch.putLong(ids.getAsLong());
      }
    } catch (IdUnavailableException e) {
      if (!e.problem().contains("is stopped")) {
        long took = NANOSECONDS.toMillis(System.nanoTime() - asked);
        System.out.println(
            "Failed: " + took + " ms until " + System.currentTimeMillis() + " " + e.getMessage());
      }
    }
    try {
      journal.write(batch.array(), 0, batch.position());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void stopUntilTold(ConfigurableApplicationContext context) throws Exception {
    context.stop();
    System.out.println("Stopped");
    while (Files.readString(Path.of("command")).equals("stop")) {
      Thread.sleep(10);
    }
    context.start();
  }

  private static void hog(HikariDataSource pool, List<Connection> hogged) throws SQLException {
    while (hogged.size() < pool.getMaximumPoolSize()) {
      hogged.add(pool.getConnection());
    }
  }

  private static void free(List<Connection> hogged) throws SQLException {
    while (!hogged.isEmpty()) {
      hogged.remove(0).close();
    }
  }
}
