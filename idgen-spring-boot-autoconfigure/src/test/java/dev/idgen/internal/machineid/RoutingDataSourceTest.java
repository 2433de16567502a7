package dev.idgen.internal.machineid;

import static dev.idgen.autoconfigure.Contexts.assertRefused;
import static dev.idgen.autoconfigure.Contexts.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.autoconfigure.Contexts;
import dev.idgen.range.RangeGenerators;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;

/** A DataSource routes by tenant and has no default, and idgen's threads have no tenant. */
class RoutingDataSourceTest {
  @TempDir Path directory;
  private final DataSource shared =
      new DriverManagerDataSource("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1");

  private class ByTenant extends AbstractRoutingDataSource {
    ByTenant() {
      setTargetDataSources(Map.of("acme", shared));
    }

    @Override
    protected Object determineCurrentLookupKey() {
      return null;
    }
  }

  private ApplicationContextRunner application() {
    return Contexts.onAuto(directory)
        .withBean("byTenant", DataSource.class, ByTenant::new, bean -> bean.setPrimary(true))
        .withBean("shared", DataSource.class, () -> shared);
  }

  @Test
  void theRemedyForLeasesNamesTheClientBeanFirstAndWorks() {
    ApplicationContextRunner application = application().withBean(Contexts.User.class);

    assertRefused(
        application,
        "Cannot determine target DataSource for lookup key [null]. Set idgen.lease.client-bean",
        "idgen.lease.store=jdbc");
    application
        .withPropertyValues("idgen.lease.client-bean=shared", "idgen.lease.store=jdbc")
        .run(context -> assertThat(status(context).machineId()).isNotNegative());
  }

  @Test
  void theRemedyForRangesNamesTheirDataSourceAndWorks() {
    application()
        .withPropertyValues("idgen.range.data-source=byTenant")
        .run(
            context ->
                assertThatThrownBy(context.getBean(RangeGenerators.class).named("a")::nextId)
                    .hasMessageContaining("lookup key [null]. Set idgen.range.data-source"));
    application()
        .withPropertyValues("idgen.range.data-source=shared")
        .run(
            context ->
                assertThat(context.getBean(RangeGenerators.class).named("a").nextId()).isOne());
  }
}
