package dev.idgen.autoconfigure;

import static dev.idgen.autoconfigure.Contexts.assertRefused;
import static dev.idgen.autoconfigure.Contexts.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.servers.Postgres;
import dev.idgen.servers.Redis;
import dev.idgen.servers.Server;
import dev.idgen.store.jdbc.internal.JdbcLeaseStore;
import java.nio.file.Path;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.data.redis.autoconfigure.DataRedisAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Applications on {@code auto} share one PostgreSQL database, and only some have Redis. */
@ExtendWith(OutputCaptureExtension.class)
class MixedFleetTest {
  private static Postgres postgres;
  private static Redis redis;

  @TempDir Path directory;
  private final String namespace = "n" + UUID.randomUUID();

  @BeforeAll
  static void startServers() {
    postgres = Postgres.started();
    redis = Redis.started();
  }

  @AfterAll
  static void stopServers() {
    Stream.of(postgres, redis).filter(Objects::nonNull).forEach(Server::close);
  }

  private ApplicationContextRunner worker() {
    return Contexts.with(directory, DataSourceAutoConfiguration.class)
        .withBean(Contexts.User.class)
        .withPropertyValues(
            "spring.datasource.url=" + postgres.url(),
            "idgen.lease.namespace=" + namespace,
            "POD_INDEX=0");
  }

  private ApplicationContextRunner orders() {
    return worker()
        .withConfiguration(AutoConfigurations.of(DataRedisAutoConfiguration.class))
        .withPropertyValues(
            "spring.data.redis.host=127.0.0.1", "spring.data.redis.port=" + redis.port);
  }

  private static void assertStarts(ApplicationContextRunner app, String store) {
    app.run(context -> assertThat(status(context).store()).isEqualTo(store));
  }

  @Test
  void anApplicationWithoutTheFleetsRedisIsRefusedAndLeavesNoLease(CapturedOutput log) {
    assertStarts(orders(), "redis");

    assertRefused(worker(), "in redis", "spring-boot-starter-data-redis");

    assertThat(
            new JdbcLeaseStore(new DriverManagerDataSource(postgres.url()), namespace)
                .holdsLeases())
        .as("rows that would draw release 0.1.0 to the database")
        .isFalse();
    assertStarts(orders(), "redis");
    assertThat(log).doesNotContain("may be split");
    assertStarts(worker().withPropertyValues("idgen.lease.namespace=other" + namespace), "jdbc");
  }

  @Test
  void anApplicationWithRedisJoinsAFleetThatLeasesFromTheDatabase() {
    worker()
        .run(
            one ->
                orders()
                    .run(
                        two -> {
                          assertThat(status(two).store()).isEqualTo("jdbc");
                          assertThat(status(two).machineId()).isNotEqualTo(status(one).machineId());
                        }));
  }

  @Test
  void aStrayLeaseInTheDatabaseMovesNoNodeAndTheRemedyWorks() {
    assertStarts(orders(), "redis");
    assertStarts(worker().withPropertyValues("idgen.lease.store=jdbc"), "jdbc");

    assertRefused(orders(), "in redis", "idgen.lease.store");
    assertStarts(orders().withPropertyValues("idgen.lease.store=redis"), "redis");
    orders()
        .run(
            context -> {
              String action =
                  new RefusalFailureAnalyzer().analyze(context.getStartupFailure()).getAction();
              postgres.sql(action.substring(action.indexOf("DELETE FROM")));
            });
    assertStarts(orders(), "jdbc");
  }

  @Test
  void ofTwoThatStartTogetherTheOneThatIsSecondToTheNoteIsRefused() {
    assertStarts(worker(), "jdbc");
    postgres.sql(
        "DELETE FROM idgen_lease WHERE lease_namespace = '"
            + namespace
            + "'"); // As before its claim.

    assertRefused(orders(), "in this database", "redis");
  }

  @Test
  void anApplicationWithAnotherRedisIsWarned(CapturedOutput log) {
    assertStarts(orders(), "redis");
    assertThat(log).doesNotContain("may be split");

    assertStarts(orders().withPropertyValues("spring.data.redis.database=1"), "redis");
    assertThat(log).contains("may be split", "a different redis");
  }

  @Test
  void aFailedStartLeavesNoNote() {
    assertRefused(
        orders().withPropertyValues("spring.data.redis.port=" + Server.freePort()), "redis");

    assertStarts(worker(), "jdbc");
  }

  @Test
  void anApplicationThatMayNotWriteTheNoteStartsAndIsWarned(CapturedOutput log) {
    postgres.sql("CREATE DATABASE locked");
    postgres.sql("CREATE USER reader");
    String url =
        postgres
            .url()
            .replaceFirst("/postgres\\b", "/locked")
            .replace("user=postgres", "user=reader");

    assertStarts(orders().withPropertyValues("spring.datasource.url=" + url), "redis");
    assertThat(log).contains("may be split", "permission denied");
  }

  @Test
  void theNoteDoesNotMoveANeighbourThatHasAnotherRole() {
    postgres.sql("CREATE DATABASE roles");
    postgres.sql("CREATE USER billing");
    String url = "spring.datasource.url=" + postgres.url().replaceFirst("/postgres\\b", "/roles");
    assertStarts(orders().withPropertyValues(url), "redis");

    assertStarts(
        orders().withPropertyValues(url.replace("user=postgres", "user=billing")), "redis");
  }

  @Test
  void anApplicationWithOnlyTheDatabaseThatWasPassedOverIsRefused() {
    postgres.sql("CREATE DATABASE accounts");
    DataSource accounts =
        new DriverManagerDataSource(postgres.url().replaceFirst("/postgres\\b", "/accounts"));
    assertStarts(
        worker()
            .withBean("accounts", DataSource.class, () -> accounts)
            .withBean(
                "shared", DataSource.class, () -> new DriverManagerDataSource(postgres.url())),
        "jdbc");

    assertRefused(worker(), "in another database");
  }
}
