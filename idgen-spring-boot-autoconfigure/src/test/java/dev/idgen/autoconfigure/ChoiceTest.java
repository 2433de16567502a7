package dev.idgen.autoconfigure;

import static dev.idgen.autoconfigure.Contexts.assertRefused;
import static dev.idgen.autoconfigure.Contexts.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.TimeSource;
import dev.idgen.decode.IdDecoder;
import dev.idgen.internal.actuate.IdgenHealthIndicator;
import dev.idgen.lease.LeaseStore;
import dev.idgen.servers.Redis;
import dev.idgen.servers.Server;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.snowflake.SnowflakeLayout;
import dev.idgen.store.file.FileStores;
import dev.idgen.store.jdbc.internal.JdbcLeaseStore;
import dev.idgen.uuid.UuidV7Generator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.migration.BaseJavaMigration;
import org.flywaydb.core.api.migration.Context;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.boot.data.redis.autoconfigure.DataRedisAutoConfiguration;
import org.springframework.boot.flyway.autoconfigure.FlywayAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Which machine ID and which store an application gets. */
@ExtendWith(OutputCaptureExtension.class)
class ChoiceTest {
  private static final String KUBERNETES = "spring.main.cloud-platform=kubernetes";
  @TempDir Path directory;

  private ApplicationContextRunner app(Class<?>... others) {
    return Contexts.with(directory, others).withBean(Contexts.User.class);
  }

  private static String[] at(int redisPort) {
    return new String[] {"spring.data.redis.host=127.0.0.1", "spring.data.redis.port=" + redisPort};
  }

  @Test
  void withNoStoreStartupFailsWithTheChoices() {
    assertRefused(
        app().withPropertyValues("HOSTNAME=3f9c0e5a1b7d"),
        "no database, Redis or Kubernetes client",
        "POD_INDEX",
        "idgen.machine-id.value",
        "idgen.lease.store=file");
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void onALaptopTwoContextsLeaseTwoNumbersFromAFileAndOneLineSaysWhy(CapturedOutput log) {
    ApplicationContextRunner app =
        app().withPropertyValues("HOSTNAME=laptop-3", "idgen.lease.store=file");
    app.run(
        one -> {
          assertThat(log.getOut().lines().filter(line -> line.contains("Machine ID: ")))
              .singleElement()
              .asString()
              .contains("leased", "store: file", "set by idgen.lease.store");
          app.run(two -> assertThat(status(two).machineId()).isNotEqualTo(status(one).machineId()));
          assertThat(status(one).machineId()).isGreaterThanOrEqualTo(512);
        });
  }

  @Test
  void theSequenceOfABareOrdinalIsSaltedByThePodAndThatOfAFixedValueIsRepeatable() {
    assertThat(firstIds("POD_INDEX=0", "POD_NAME=orders-0"))
        .doesNotContainAnyElementsOf(firstIds("POD_INDEX=0", "POD_NAME=worker-0"));
    assertThat(firstIds("idgen.machine-id.value=0", "POD_NAME=orders-0"))
        .isEqualTo(firstIds("idgen.machine-id.value=0", "POD_NAME=worker-0"));
  }

  private List<Long> firstIds(String... settings) {
    List<Long> ids = new ArrayList<>();
    Clock frozen = Clock.fixed(Instant.parse("2026-01-01T00:00:00Z"), ZoneOffset.UTC);
    app()
        .withBean(TimeSource.class, () -> TimeSource.of(frozen))
        .withPropertyValues(settings)
        .run(context -> ids.add(context.getBean(SnowflakeGenerator.class).nextId()));
    return ids;
  }

  @Test
  void anAppThatNeedsNoMachineIdTouchesNoStore() {
    Contexts.with(directory, DataRedisAutoConfiguration.class)
        .withPropertyValues(at(Server.freePort()))
        .run(
            context -> {
              assertThat(context.getBean(UuidV7Generator.class).nextId().version()).isEqualTo(7);
              assertThat(context.getBean(IdDecoder.class).decode("4096").fields())
                  .containsEntry("machineId", 1L);
              assertThat(context.getBean(IdgenHealthIndicator.class).health().getStatus().getCode())
                  .isEqualTo("UP");
              assertThat(context.getBeanFactory().containsSingleton("idgenSnowflakeGenerator"))
                  .isFalse();
            });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "idgen.machine-id.value=7 | 7 | false",
        "idgen.machine-id.value=7 idgen.machine-id.source=lease idgen.lease.range=3-3"
            + " idgen.lease.store=file | 3 | true",
        "idgen.machine-id.source=statefulset HOSTNAME=orders-12.orders.svc"
            + " idgen.machine-id.offset=100 | 112 | false",
        "idgen.machine-id.source=statefulset POD_NAME=orders-4 HOSTNAME=worker-3 | 4 | false",
        "POD_INDEX=5 POD_NAME=orders-9 idgen.lease.store=file | 5 | true",
        "POD_INDEX=5 | 5 | false",
        "POD_INDEX=5 idgen.lease.store=none | 5 | false",
        "POD_INDEX= HOSTNAME=worker-3 spring.main.cloud-platform=kubernetes idgen.lease.store=file"
            + " | 3 | true",
        "POD_NAME=shop-5d9f-22222 idgen.lease.range=8 idgen.lease.store=file | 8 | true"
      })
  void theSettingsDecideTheNumber(String settings, int machineId, boolean leased) {
    app()
        .withPropertyValues(settings.split(" ", -1))
        .run(
            context ->
                assertThat(status(context))
                    .extracting("machineId", "leased")
                    .containsExactly(machineId, leased));
  }

  @Test
  void whatCannotBeSafeStopsTheStart() {
    assertRefused(
        app().withPropertyValues(KUBERNETES, "HOSTNAME=worker-3"), "no store", "POD_INDEX");
    assertRefused(app().withPropertyValues("idgen.machine-id.value=1024"), "is 1024", "0 to 1023");
    assertRefused(
        app().withPropertyValues("idgen.machine-id.source=fixed"), "idgen.machine-id.value");
    assertRefused(
        app().withPropertyValues("idgen.machine-id.source=statefulset", "POD_NAME=orders"),
        "'orders'",
        "downward API");
    assertRefused(app().withPropertyValues("POD_INDEX=one"), "'one'");
    assertRefused(
        app().withPropertyValues("idgen.snowflake.layout=twitter", "idgen.lease.store=file"),
        "idgen.machine-id.datacenter");
    assertRefused(app().withPropertyValues("idgen.lease.range=low"), "lo-hi");
    assertRefused(app().withPropertyValues("idgen.lease.namespace=../x"), "'../x'");
    assertRefused(
        app().withPropertyValues("idgen.lease.store=redis"), "spring-boot-starter-data-redis");
    assertRefused(
        app().withPropertyValues("idgen.lease.store=mongodb"), "spring-boot-starter-data-mongodb");
    assertRefused(app().withPropertyValues("idgen.lease.store=etcd"), "idgen.lease.endpoints");
    assertRefused(
        app().withPropertyValues("idgen.lease.endpoints=127.0.0.1:1"), "zookeeper or etcd");
    int closed = Server.freePort();
    assertRefused(
        app(DataRedisAutoConfiguration.class, DataSourceAutoConfiguration.class)
            .withPropertyValues(at(closed)),
        "redis lease store failed",
        ":" + closed);
  }

  @Test
  void redisComesBeforeAnEmbeddedDatabase() {
    try (Redis redis = Redis.started()) {
      app(DataRedisAutoConfiguration.class, DataSourceAutoConfiguration.class)
          .withPropertyValues(at(redis.port))
          .run(
              context ->
                  assertThat(context.getBean(SnowflakeGenerator.class).status())
                      .as("ready once started")
                      .matches(status -> status.machineId() != null)
                      .extracting("store")
                      .isEqualTo("redis"));
      assertThat(redis.cli("hvals", "idgen:lease:default")).contains("state=released");
    }
  }

  @Test
  void aSecondDataSourceAsSpringBootAddsOneGetsNoTable() {
    DataSource audit =
        new DriverManagerDataSource("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1");
    app(DataSourceAutoConfiguration.class)
        .withBean(
            "auditDataSource",
            DataSource.class,
            () -> audit,
            bean -> ((AbstractBeanDefinition) bean).setDefaultCandidate(false))
        .run(
            context -> {
              assertThat(status(context).store()).isEqualTo("jdbc");
            });

    assertThat(new JdbcLeaseStore(audit, "default").holdsLeases()).isFalse();
  }

  @Test
  void theTableIsMadeAfterFlywayHasSeenAnEmptySchema() throws IOException {
    Files.writeString(directory.resolve("V1__shop.sql"), "CREATE TABLE shop (id BIGINT)");
    app(DataSourceAutoConfiguration.class, FlywayAutoConfiguration.class)
        .withPropertyValues("spring.flyway.locations=filesystem:" + directory)
        .run(
            context ->
                assertThat(
                        new JdbcTemplate(context.getBean(DataSource.class))
                            .queryForObject(
                                "SELECT (SELECT count(*) FROM idgen_lease) + (SELECT count(*) FROM"
                                    + " shop)",
                                Integer.class))
                    .isEqualTo(2));
  }

  @Test
  void theTableIsCreatedAfterTheApplicationsOwnFlywayBeanHasMigrated() throws IOException {
    Files.writeString(directory.resolve("V1__shop.sql"), "CREATE TABLE shop (id BIGINT)");
    DataSource database =
        new DriverManagerDataSource("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1");
    app()
        .withBean(DataSource.class, () -> database)
        .withBean(
            Flyway.class,
            () ->
                Flyway.configure().dataSource(database).locations("filesystem:" + directory).load(),
            bean -> bean.setInitMethodName("migrate"))
        .run(
            context -> {
              assertThat(status(context).store()).isEqualTo("jdbc");
              assertThat(context.getBean(Flyway.class).info().applied()).hasSize(1);
            });
  }

  static class V1__Backfill extends BaseJavaMigration {
    V1__Backfill(SnowflakeGenerator needed) {}

    @Override
    public void migrate(Context context) {}
  }

  @Test
  void aMigrationThatNeedsTheGeneratorIsToldOfTheCircleAndTheWayOut() {
    var app =
        Contexts.with(directory, DataSourceAutoConfiguration.class, FlywayAutoConfiguration.class)
            .withBean(V1__Backfill.class);
    Contexts.assertRefused(app, "flywayInitializer", "ApplicationRunner");
    app.withPropertyValues("idgen.lease.store=file")
        .run(context -> assertThat(context).hasNotFailed());
  }

  @Test
  void theApplicationsOwnBeansWin() {
    SnowflakeGenerator own =
        SnowflakeGenerator.builder().layout(SnowflakeLayout.JS_SAFE).machineId(3).build();
    app()
        .withBean(SnowflakeGenerator.class, () -> own)
        .withBean(UuidV7Generator.class, UuidV7Generator::create)
        .run(
            context -> {
              assertThat(context)
                  .hasSingleBean(SnowflakeGenerator.class)
                  .hasSingleBean(UuidV7Generator.class);
              assertThat(context.getBean(IdDecoder.class).decode("" + own.nextId()).fields())
                  .containsEntry("machineId", 3L);
            });
    app(DataSourceAutoConfiguration.class)
        .withBean(LeaseStore.class, () -> FileStores.leases(directory))
        .run(context -> assertThat(status(context).store()).isEqualTo("file"))
        .withPropertyValues("idgen.lease.store=jdbc")
        .run(context -> assertThat(status(context).store()).isEqualTo("jdbc"));
  }
}
