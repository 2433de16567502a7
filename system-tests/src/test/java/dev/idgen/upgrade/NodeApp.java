package dev.idgen.upgrade;

import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.zaxxer.hikari.HikariDataSource;
import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import dev.idgen.range.RangeGenerators;
import dev.idgen.snowflake.SnowflakeGenerator;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.data.redis.autoconfigure.DataRedisAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/**
 * Inserts rows with a Snowflake ID and a range ID until it is stopped. It runs on both versions.
 */
@Configuration(proxyBeanMethods = false)
@ImportAutoConfiguration(IdgenAutoConfiguration.class)
class NodeApp {
  static final String TABLE =
      "CREATE TABLE orders (node text, store text, snowflake_id bigint, range_id bigint)";

  private static final int BATCH = 50;

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnProperty("spring.data.redis.port")
  @ImportAutoConfiguration(DataRedisAutoConfiguration.class)
  static class WithRedis {}

  /** A node on MongoDB still reports to PostgreSQL, but through no bean that idgen could see. */
  @Bean
  @ConditionalOnProperty("node.mongodb")
  MongoDatabase database(@Value("${node.mongodb}") String url) {
    return MongoClients.create(url).getDatabase("test");
  }

  @Bean
  @ConditionalOnExpression("'${node.mongodb:}'.isEmpty()")
  HikariDataSource dataSource(@Value("${node.postgres}") String url) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    return pool;
  }

  @Bean
  Runnable insertBatch(
      @Value("${POD_NAME}") String node,
      SnowflakeGenerator snowflakes,
      ObjectProvider<RangeGenerators> ranges,
      ObjectProvider<DataSource> bean,
      @Value("${node.postgres}") String url) {
    DataSource dataSource = bean.getIfAvailable(() -> new SingleConnectionDataSource(url, true));
    JdbcTemplate database = new JdbcTemplate(dataSource);
    LongSupplier range =
        bean.getIfAvailable() == null ? () -> 0 : ranges.getObject().named("orders")::nextId;
    return () ->
        database.update(
            "INSERT INTO orders SELECT ?, ?, * FROM unnest(?, ?)",
            node,
            snowflakes.status().store(),
            snowflakes.nextIds(BATCH),
            LongStream.generate(range).limit(BATCH).toArray());
  }

  public static void main(String[] args) throws InterruptedException {
    System.out.println(
        "idgen is from "
            + SnowflakeGenerator.class.getProtectionDomain().getCodeSource().getLocation());
    Runnable insertBatch =
        new SpringApplicationBuilder(NodeApp.class)
            .web(WebApplicationType.NONE)
            .run(args)
            .getBean("insertBatch", Runnable.class);
    while (true) {
      insertBatch.run();
      System.out.println(Node.INSERTED);
      Thread.sleep(50);
    }
  }
}
