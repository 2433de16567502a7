package dev.idgen.upgrade;

import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import dev.idgen.range.RangeGenerator;
import dev.idgen.range.RangeGenerators;
import dev.idgen.snowflake.SnowflakeGenerator;
import java.util.stream.LongStream;
import javax.sql.DataSource;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.data.redis.autoconfigure.DataRedisAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Inserts rows with a Snowflake ID and a range ID until it is stopped. It uses 0.1.0's API only.
 */
@Configuration(proxyBeanMethods = false)
@ImportAutoConfiguration({IdgenAutoConfiguration.class, DataSourceAutoConfiguration.class})
class NodeApp {
  static final String TABLE =
      "CREATE TABLE orders (node text, store text, snowflake_id bigint, range_id bigint)";

  private static final int BATCH = 50;

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnProperty("spring.data.redis.port")
  @ImportAutoConfiguration(DataRedisAutoConfiguration.class)
  static class WithRedis {}

  @Bean
  Runnable insertBatch(
      @Value("${POD_NAME}") String node,
      SnowflakeGenerator snowflakes,
      RangeGenerators ranges,
      DataSource dataSource) {
    JdbcTemplate database = new JdbcTemplate(dataSource);
    RangeGenerator range = ranges.named("orders");
    return () ->
        database.update(
            "INSERT INTO orders SELECT ?, ?, * FROM unnest(?, ?)",
            node,
            snowflakes.status().store(),
            snowflakes.nextIds(BATCH),
            LongStream.generate(range::nextId).limit(BATCH).toArray());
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
