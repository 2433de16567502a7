package dev.idgen.internal.machineid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.autoconfigure.Contexts;
import dev.idgen.autoconfigure.properties.LeaseProperties;
import dev.idgen.internal.beans.BeanLookup;
import dev.idgen.servers.Postgres;
import dev.idgen.servers.Server;
import dev.idgen.store.jdbc.internal.SqlOptions;
import io.r2dbc.spi.ConnectionFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.r2dbc.autoconfigure.R2dbcAutoConfiguration;
import org.springframework.boot.r2dbc.autoconfigure.R2dbcInitializationAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.io.FileSystemResource;
import org.springframework.r2dbc.connection.init.ConnectionFactoryInitializer;
import org.springframework.r2dbc.connection.init.ResourceDatabasePopulator;

class R2dbcStoreProviderTest {
  @AutoClose private static Postgres postgres;

  @TempDir Path directory;

  @BeforeAll
  static void start() {
    postgres = Postgres.started();
    postgres.sql("CREATE USER guest");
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
                      new SqlOptions(null, durable),
                      new BeanLookup(context.getBeanFactory(), "test"),
                      context.getEnvironment());
              assertThat(stores.openStore().store().canForget()).isEqualTo(!durable);
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "r2dbc"})
  void aPodGetsNoIdWithoutALease(String store) {
    String[] pod = {"idgen.lease.store=" + store, "POD_INDEX=0"};

    Contexts.assertRefused(
        application("guest", postgres.port).withPropertyValues(pod),
        "permission denied",
        "CREATE TABLE idgen_lease",
        "CREATE TABLE idgen_fleet");
    Contexts.assertRefused(
        application("postgres", Server.freePort()).withPropertyValues(pod), "Connection refused");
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
