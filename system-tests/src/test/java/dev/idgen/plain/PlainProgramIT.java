package dev.idgen.plain;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import dev.idgen.servers.Postgres;
import dev.idgen.servers.Programs;
import dev.idgen.servers.Redis;
import dev.idgen.snowflake.SnowflakeGenerator;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.data.redis.autoconfigure.DataRedisAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

/**
 * A program that is compiled and run with only idgen-core, idgen-stores and one client shares its
 * leases with Spring applications.
 */
@Execution(ExecutionMode.CONCURRENT)
class PlainProgramIT {
  private static final String PROGRAM =
      """
      import dev.idgen.IdUnavailableException;
      import dev.idgen.lease.LeaseStore;
      import dev.idgen.snowflake.SnowflakeGenerator;
      import dev.idgen.store.jdbc.JdbcStores;
      import dev.idgen.store.redis.RedisStores;

      public class Job {
        public static void main(String[] args) {
          %s
          try {
            SnowflakeGenerator.builder().store(store).leaseRange(0, 0).build();
          } catch (IdUnavailableException e) {
            System.out.println(e.getMessage());
          }
          SnowflakeGenerator ids = SnowflakeGenerator.builder().store(store).leaseRange(0, 1).build();
          ids.start();
          ids.nextId();
          System.out.println("The job is machine " + ids.status().machineId());
          System.exit(0); // It does not release the lease.
        }
      }
      """;

  @TempDir Path directory;

  @Test
  void onPostgreSql() throws Exception {
    try (Postgres postgres = Postgres.started()) {
      assertSharesLeases(
          application(DataSourceAutoConfiguration.class, "spring.datasource.url=" + postgres.url()),
          "/org/postgresql/postgresql/",
          """
          var dataSource = new org.postgresql.ds.PGSimpleDataSource();
          dataSource.setUrl(args[0]);
          LeaseStore store = JdbcStores.leases(dataSource, "default");
          """,
          postgres.url());
    }
  }

  @Test
  void onRedisWithLettuce() throws Exception {
    onRedis(
        "/(io/lettuce|io/netty|io/projectreactor|org/reactivestreams|redis/clients/authentication|org/slf4j/slf4j-api)/",
        "LeaseStore store ="
            + " RedisStores.Lettuce.leases(io.lettuce.core.RedisClient.create(args[0]));");
  }

  @Test
  void onRedisWithJedis() throws Exception {
    onRedis(
        "/(redis/clients|commons-pool2|org/json|com/google/code/gson|org/slf4j/slf4j-api)/",
        "LeaseStore store ="
            + " RedisStores.Jedis.leases(redis.clients.jedis.RedisClient.create(args[0]));");
  }

  private void onRedis(String clientJars, String openStore) throws IOException {
    try (Redis redis = Redis.started()) {
      String url = "redis://" + redis.address();
      assertSharesLeases(
          application(DataRedisAutoConfiguration.class, "spring.data.redis.url=" + url),
          clientJars,
          openStore,
          url);
    }
  }

  private static ApplicationContextRunner application(Class<?> client, String address) {
    return new ApplicationContextRunner()
        .withConfiguration(AutoConfigurations.of(client, IdgenAutoConfiguration.class))
        .withPropertyValues(address);
  }

  private void assertSharesLeases(
      ApplicationContextRunner application, String clientJars, String openStore, String url)
      throws IOException {
    Path source = Files.writeString(directory.resolve("Job.java"), PROGRAM.formatted(openStore));
    String classPath = classPath(clientJars);
    assertThat(classPath).doesNotContain("spring", "jspecify");

    application
        .withPropertyValues("idgen.lease.range=0-0")
        .run(
            first -> {
              first.getBean(SnowflakeGenerator.class).nextId();

              assertThat(
                      Programs.run(
                          Programs.java(),
                          "-XX:TieredStopAtLevel=1",
                          "-cp",
                          classPath,
                          source.toString(),
                          url))
                  .contains("from 0 to 0 are taken", "The job is machine 1");
              application
                  .withPropertyValues("idgen.lease.range=1-1")
                  .run(
                      second ->
                          assertThatThrownBy(() -> second.getBean(SnowflakeGenerator.class))
                              .hasMessageContaining("from 1 to 1 are taken"));
            });
  }

  private static String classPath(String clientJars) {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .filter(entry -> entry.matches(".*(/idgen-(core|stores)/|" + clientJars + ").*"))
        .collect(joining(File.pathSeparator));
  }
}
