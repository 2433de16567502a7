package dev.idgen.autoconfigure;

import static dev.idgen.autoconfigure.Contexts.assertRefused;
import static dev.idgen.autoconfigure.Contexts.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.range.RangeGenerators;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.store.jdbc.internal.JdbcLeaseStore;
import java.nio.file.Path;
import java.util.UUID;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** A fleet keeps its state in one database, and a node comes that prefers another. */
@ExtendWith(OutputCaptureExtension.class)
class SeveralDataSourcesTest {
  @TempDir Path directory;
  private final DataSource orders = database();
  private final DataSource accounts = database();

  private static DataSource database() {
    return new DriverManagerDataSource("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1");
  }

  private ApplicationContextRunner fleet() {
    return Contexts.onAuto(directory).withBean("orders", DataSource.class, () -> orders);
  }

  private ApplicationContextRunner newcomer(boolean byPrimary) {
    return Contexts.onAuto(directory)
        .withBean(
            "orders",
            DataSource.class,
            () -> orders,
            bean -> ((AbstractBeanDefinition) bean).setDefaultCandidate(byPrimary))
        .withBean(
            "theAccounts", DataSource.class, () -> accounts, bean -> bean.setPrimary(byPrimary));
  }

  @ParameterizedTest
  @CsvSource({"auto, true", "auto, false", "jdbc, true", "jdbc, false"})
  void theNewcomerLeasesWhereTheFleetDoes(String store, boolean byPrimary, CapturedOutput log) {
    String[] settings = {"idgen.lease.store=" + store, "POD_INDEX=0"};
    fleet()
        .withPropertyValues(settings)
        .run(
            one -> {
              assertThat(status(one).machineId()).isZero();
              newcomer(byPrimary)
                  .withPropertyValues(settings)
                  .run(two -> assertThat(status(two).machineId()).isPositive());
            });

    assertThat(new JdbcLeaseStore(accounts, "default").holdsLeases()).isFalse();
    assertThat(log).contains("through the bean 'orders'; it already holds leases");
  }

  static class PerTenant extends DriverManagerDataSource {
    PerTenant(SnowflakeGenerator needed) {}
  }

  @Test
  void aBeanThatIsNamedIsUsedThoughAnotherNeedsTheGenerator() {
    ApplicationContextRunner app =
        newcomer(true)
            .withBean("tenants", PerTenant.class)
            .withPropertyValues("idgen.lease.client-bean=orders");
    app.withPropertyValues("idgen.lease.store=jdbc")
        .run(context -> assertThat(status(context).leased()).isTrue());
    assertThat(new JdbcLeaseStore(orders, "default").holdsLeases()).isTrue();

    assertRefused(app, "idgen.lease.store is auto");
    assertRefused(
        app.withPropertyValues("idgen.lease.store=jdbc", "idgen.lease.client-bean=order"),
        "'order'",
        "[theAccounts, orders, tenants]");
  }

  @Test
  void aDataSourceThatNeedsTheGeneratorGetsTheRemedy() {
    assertRefused(fleet().withBean(PerTenant.class), "in turn", "idgen.lease.client-bean");
  }

  record Counting(RangeGenerators ranges) {}

  @Test
  void rangesAskWhichDataSourceIsTheirs() {
    fleet()
        .run(
            one -> assertThat(one.getBean(RangeGenerators.class).named("a").nextId()).isEqualTo(1));

    assertRefused(newcomer(true).withBean(Counting.class), "idgen.range.data-source");
    newcomer(true)
        .withPropertyValues("idgen.range.data-source=orders")
        .run(
            two ->
                assertThat(two.getBean(RangeGenerators.class).named("a").nextId())
                    .isGreaterThan(1000));
  }
}
