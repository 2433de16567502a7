package dev.idgen.internal.machineid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.autoconfigure.Contexts;
import dev.idgen.internal.beans.BeanLookup;
import dev.idgen.servers.Postgres;
import dev.idgen.servers.Redis;
import dev.idgen.servers.Server;
import io.r2dbc.spi.ConnectionFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.data.redis.autoconfigure.DataRedisAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.r2dbc.autoconfigure.R2dbcAutoConfiguration;
import org.springframework.boot.r2dbc.autoconfigure.R2dbcInitializationAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.io.FileSystemResource;
import org.springframework.r2dbc.connection.init.ConnectionFactoryInitializer;
import org.springframework.r2dbc.connection.init.ResourceDatabasePopulator;

@ExtendWith(OutputCaptureExtension.class)
class R2dbcStoreProviderTest {
  private static Postgres postgres;

  @TempDir Path directory;

  @BeforeAll
  static void start() {
    postgres = Postgres.started();
    postgres.sql("CREATE USER guest");
  }

  @AfterAll
  static void stop() {
    postgres.close();
  }

  @BeforeEach
  void emptyTheDatabase() {
    postgres.sql("DROP TABLE IF EXISTS idgen_lease, idgen_fleet");
  }

  private ApplicationContextRunner application(String user, int port) {
    return Contexts.with(directory, R2dbcAutoConfiguration.class)
        .withBean(Contexts.User.class)
        .withPropertyValues(
            "spring.r2dbc.url=r2dbc:postgresql://" + user + "@127.0.0.1:" + port + "/postgres",
            "idgen.lease.durable=true");
  }

  private ApplicationContextRunner application() {
    return application("postgres", postgres.port);
  }

  private static ApplicationContextRunner with(Redis redis, ApplicationContextRunner application) {
    return application
        .withConfiguration(AutoConfigurations.of(DataRedisAutoConfiguration.class))
        .withPropertyValues("spring.data.redis.url=redis://" + redis.address());
  }

  private static void assertUses(String store, ApplicationContextRunner application) {
    application.run(context -> assertThat(Contexts.status(context).store()).isEqualTo(store));
  }

  @Test
  void autoLeasesFromTheTableOfAJdbcNeighbour() {
    ApplicationContextRunner neighbour =
        Contexts.with(directory, DataSourceAutoConfiguration.class)
            .withBean(Contexts.User.class)
            .withPropertyValues("spring.datasource.url=" + postgres.url(), "idgen.lease.range=0-0");

    application()
        .withPropertyValues("idgen.lease.range=0-0")
        .run(
            context -> {
              assertThat(Contexts.status(context).store()).isEqualTo("r2dbc");
              Contexts.assertRefused(neighbour, "from 0 to 0 are taken");
            });
    assertThat(postgres.sql("SELECT lease_value FROM idgen_lease WHERE lease_key = '0'"))
        .contains("state=released");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theStoreAllowsForLostCommitsUnlessTheDatabaseIsDeclaredDurable(boolean durable) {
    application()
        .withPropertyValues("idgen.lease.durable=" + durable)
        .run(
            context -> {
              StoreContext stores =
                  new StoreContext(
                      "default",
                      Binder.get(context.getEnvironment())
                          .bindOrCreate("idgen.lease", LeaseProperties.class),
                      new BeanLookup(context.getBeanFactory(), "test"),
                      context.getEnvironment());
              assertThat(stores.openStore().store().canForget()).isEqualTo(!durable);
            });
  }

  @Test
  void redisOutranksItAndTheNoteStopsAWorkerWithoutRedis() {
    try (Redis redis = Redis.started()) {
      assertUses("redis", with(redis, application()));
      Contexts.assertRefused(
          application(), "'connectionFactory'", "in redis", "spring-boot-starter-data-redis");
    }
  }

  @Test
  void anApplicationWithRedisStartsWhileItsDatabaseIsDown(CapturedOutput output) {
    try (Redis redis = Redis.started()) {
      assertUses("redis", with(redis, application("postgres", Server.freePort())));
    }
    assertThat(output).contains("could not keep a note");
  }

  @Test
  void autoWarnsAndUsesALocalFileWhereItMayNotCreateTheTable(CapturedOutput output) {
    assertUses("file", application("guest", postgres.port));

    assertThat(output.getAll().lines().filter(line -> line.contains("store: file")))
        .singleElement()
        .asString()
        .contains("WARN", "permission denied", "CREATE TABLE idgen_lease", "one host only");
  }

  @Test
  void autoWarnsAndUsesALocalFileWhileTheDatabaseIsDown(CapturedOutput output) {
    assertUses("file", application("postgres", Server.freePort()));
    assertThat(output).contains("Connection refused", "one host only");
  }

  @Test
  void aPodThatMayNotCreateTheTableKeepsItsOrdinalOrIsToldWhy() {
    ApplicationContextRunner pod =
        application("guest", postgres.port)
            .withPropertyValues("spring.main.cloud-platform=kubernetes");

    pod.withPropertyValues("POD_INDEX=3")
        .run(
            context ->
                assertThat(Contexts.status(context))
                    .extracting("machineId", "leased")
                    .containsExactly(3, false));
    Contexts.assertRefused(pod, "permission denied", "CREATE TABLE idgen_lease");
  }

  @Test
  void aNamedStoreHasNoFallback() {
    Contexts.assertRefused(
        application("guest", postgres.port).withPropertyValues("idgen.lease.store=r2dbc"),
        "permission denied",
        "CREATE TABLE idgen_lease");
  }

  @Test
  void theRemedyForTheJdbcStoreInAnR2dbcApplicationWorks() {
    ApplicationContextRunner application =
        application().withConfiguration(AutoConfigurations.of(DataSourceAutoConfiguration.class));

    Contexts.assertRefused(
        application.withPropertyValues(
            "idgen.lease.store=jdbc", "spring.datasource.url=" + postgres.url()),
        "Set idgen.lease.store=r2dbc");
    assertUses("r2dbc", application.withPropertyValues("idgen.lease.store=r2dbc"));
  }

  @Test
  void bootsScriptsRunFirst() throws IOException {
    assertUses(
        "r2dbc",
        application()
            .withConfiguration(AutoConfigurations.of(R2dbcInitializationAutoConfiguration.class))
            .withPropertyValues(
                "idgen.lease.store=r2dbc",
                "spring.sql.init.mode=always",
                "spring.sql.init.schema-locations=" + scriptThatCreatesTheTable().toUri()));
  }

  @Test
  void aConnectionFactoryInitializerRunsFirst() throws IOException {
    var script = new ResourceDatabasePopulator(new FileSystemResource(scriptThatCreatesTheTable()));
    assertUses(
        "r2dbc",
        application()
            .withInitializer(
                context ->
                    ((GenericApplicationContext) context)
                        .registerBean(
                            ConnectionFactoryInitializer.class,
                            () -> {
                              var initializer = new ConnectionFactoryInitializer();
                              initializer.setConnectionFactory(
                                  context.getBean(ConnectionFactory.class));
                              initializer.setDatabasePopulator(script);
                              return initializer;
                            })));
  }

  /** It fails if idgen has already created the table. */
  private Path scriptThatCreatesTheTable() throws IOException {
    return Files.writeString(
        directory.resolve("schema.sql"),
        "CREATE TABLE idgen_lease (lease_namespace TEXT, lease_key TEXT, lease_value TEXT, PRIMARY"
            + " KEY (lease_namespace, lease_key));");
  }
}
