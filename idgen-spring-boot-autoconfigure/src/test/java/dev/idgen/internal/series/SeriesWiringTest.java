package dev.idgen.internal.series;

import static dev.idgen.autoconfigure.Contexts.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.TimeSource;
import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import dev.idgen.internal.actuate.IdgenEndpoint;
import dev.idgen.internal.series.misplaced.Voucher;
import dev.idgen.series.Series;
import dev.idgen.series.SeriesCatalog;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.lang.ref.WeakReference;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.transaction.support.TransactionTemplate;

/** The properties, the choice of database and the actuator. */
class SeriesWiringTest {
  private static final class CountedDatabase extends DriverManagerDataSource {
    final AtomicInteger connections = new AtomicInteger();

    CountedDatabase() {
      super(SeriesApp.h2());
    }

    @Override
    public Connection getConnection() throws SQLException {
      connections.incrementAndGet();
      return super.getConnection();
    }

    List<String> tables() {
      return new JdbcTemplate(this)
          .queryForList(
              "SELECT LOWER(table_schema || '.' || table_name) FROM information_schema.tables"
                  + " WHERE table_name LIKE 'IDGEN%' ORDER BY 1",
              String.class);
    }
  }

  private final CountedDatabase database = new CountedDatabase();
  private final ApplicationContextRunner bare =
      new ApplicationContextRunner()
          .withConfiguration(AutoConfigurations.of(IdgenAutoConfiguration.class))
          .withPropertyValues("management.endpoints.web.exposure.include=idgen");
  private final ApplicationContextRunner app =
      bare.withBean("main", DataSource.class, () -> database);

  @Test
  void withNoSeriesThereIsNoTableNoConnectionAndNoMeter() {
    app.run(
        context -> {
          assertThat(context.getBean(IdgenEndpoint.class).status()).doesNotContainKey("series");
          assertThat(metersOf(context).find("idgen.series.wait").meters()).isEmpty();
          assertThat(database.connections).hasValue(0);
          assertThat(context)
              .doesNotHaveBean(SeriesCatalog.class)
              .doesNotHaveBean(SeriesLifecycle.class);
        });
    app.withBean(LocalContainerEntityManagerFactoryBean.class, () -> SeriesApp.unit(database))
        .run(context -> assertThat(context).hasNotFailed());

    assertThat(database.tables()).isEmpty();
  }

  @Test
  void theTablesAreCreatedAtStartupInTheConfiguredSchema() {
    new JdbcTemplate(database).execute("CREATE SCHEMA shared");
    app.withPropertyValues("idgen.series.bills.pattern={n}", "idgen.jdbc.schema=shared")
        .run(
            context -> {
              assertThat(database.tables())
                  .containsExactly("shared.idgen_series", "shared.idgen_series_counter");
              assertThat(take(database, named(context, "bills"))).isEqualTo("1");
            });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          series.bills.pattern={YYYY}-{n}     | at position 1. Write {yyyy}
          series.bills.gapples=false          | Did you mean idgen.series.bills.gapless?
          series.bills.timezone=UTC           | Did you mean idgen.series.bills.zone?
          serie.bills.pattern={n}             | Did you mean idgen.series.bills.pattern?
          series.orders={n}                   | Did you mean idgen.series.orders.
          series.orders.gapless=false         | (idgen.series.orders.pattern) has no counter
          series.bills.zone=Berlin            | such as UTC or Europe/Berlin
          series.bills.fiscal-year-start=31.3 | such as 04-01
          series.bills.data-source=other      | [main]
          """)
  void aBadPropertyFailsStartupWithTheRemedy(String property, String words) {
    assertRefused(
        app.withPropertyValues("idgen.series.bills.pattern={n}", "idgen." + property), words);
    assertThat(database.tables()).isEmpty();
  }

  @Test
  void aChangeThatCouldRepeatNumbersFailsStartup() {
    ApplicationContextRunner yearly =
        app.withPropertyValues(
            "idgen.series.bills.pattern={yyyy}-{n}", "idgen.series.bills.zone=UTC");
    yearly.run(context -> assertThat(context).hasNotFailed());

    assertRefused(yearly.withPropertyValues("idgen.series.bills.reset=never"), "could repeat");
  }

  @ParameterizedTest
  @CsvSource({"IDGEN_SERIES_CREDITNOTES_PATTERN", "IDGEN_SERIES_CREDIT_NOTES_PATTERN"})
  void anEnvironmentVariableOverridesASeries(String variable) {
    var variables =
        new SystemEnvironmentPropertySource("test-systemEnvironment", Map.of(variable, "NEW{n}"));
    app.withPropertyValues("idgen.series.credit-notes.pattern=OLD{n}")
        .withInitializer(
            context -> context.getEnvironment().getPropertySources().addFirst(variables))
        .run(
            context -> {
              assertThat(context.getBean(SeriesCatalog.class).all()).hasSize(1);
              assertThat(named(context, "credit-notes").peek()).isEqualTo("NEW1");
            });
  }

  @Test
  void aSeriesNeedsOneDatabaseAndJoinsOnlyItsTransactions() {
    String series = "idgen.series.plain.pattern={n}";
    DataSource other = new CountedDatabase();
    ApplicationContextRunner two =
        app.withBean("other", DataSource.class, () -> other).withPropertyValues(series);
    ApplicationContextRunner named = two.withPropertyValues("idgen.series.plain.data-source=main");

    assertRefused(bare.withPropertyValues(series), "needs a JDBC DataSource");
    assertRefused(two, "[main, other]", "idgen.series.plain.data-source");
    assertRefused(
        named.withBean(
            LocalContainerEntityManagerFactoryBean.class,
            () -> SeriesApp.unit(other, SeriesNumberTest.Simple.class)),
        "which is in another DataSource");
    named.run(
        context ->
            assertThatThrownBy(() -> take(other, named(context, "plain")))
                .hasMessageContaining("no transaction is active on its DataSource"));
  }

  /** Spring Data JDBC, MyBatis and jOOQ all run in this manager's transactions. */
  @Test
  void aJdbcTransactionIsFoundThroughSpringsProxies() {
    DataSource lazy = new LazyConnectionDataSourceProxy(database);
    DataSource aware = new TransactionAwareDataSourceProxy(lazy);
    app.withBean("aware", DataSource.class, () -> aware)
        .withPropertyValues("idgen.series.bills.pattern={n}")
        .run(
            context -> {
              Series bills = named(context, "bills");
              for (DataSource each : List.of(database, lazy, aware)) {
                transactionsOf(each)
                    .executeWithoutResult(
                        status -> {
                          assertThat(bills.next(2)).containsExactly("1", "2");
                          status.setRollbackOnly();
                        });
              }
            });
  }

  @Test
  void theAnnotationOutsideJpaOrWithNoSeriesFailsStartup() {
    ApplicationContextRunner scanning =
        app.withInitializer(
            context ->
                AutoConfigurationPackages.register(
                    (BeanDefinitionRegistry) context, Voucher.class.getPackageName()));

    assertRefused(scanning, "Set idgen.series.vouchers.pattern");
    assertRefused(
        scanning.withPropertyValues("idgen.series.vouchers.pattern={n}"),
        "Voucher.number would stay empty",
        "catalog.named(\"vouchers\").next()");
  }

  @Test
  void theEndpointListsTheSeriesAndTodayIsTheClocksDateInTheirZone() {
    app.withBean(TimeSource.class, () -> stoppedAt("2027-03-31T18:30:00Z"))
        .withPropertyValues(
            "idgen.series.bills.pattern={fy}-{fyEnd:2}/{n}",
            "idgen.series.bills.zone=Asia/Kolkata",
            "idgen.series.bills.fiscal-year-start=4-1")
        .run(
            context -> {
              assertThat(named(context, "bills").peek()).isEqualTo("2027-28/1");
              assertThat(context.getBean(IdgenEndpoint.class).status().get("series"))
                  .hasToString(
                      "[{name=bills, pattern={fy}-{fyEnd:2}/{n}, gapless=true, reset=yearly,"
                          + " zone=Asia/Kolkata, fiscalYearStart=04-01}]");
            });
  }

  @Test
  void tenThousandScopesLeaveNothingInMemoryOneTimerAndNoIdleQuery() {
    app.withPropertyValues(
            "idgen.series.daily.pattern={yyyy}{MM}{dd}-{n}", "idgen.series.daily.zone=UTC")
        .run(
            context -> {
              MeterRegistry meters = metersOf(context);
              int before = meters.getMeters().size();
              int connections = database.connections.get();
              List<WeakReference<String>> scopes = new ArrayList<>();
              transactionsOf(database)
                  .executeWithoutResult(
                      status -> {
                        for (int i = 0; i < 10_000; i++) {
                          String scope = "tenant " + i;
                          scopes.add(new WeakReference<>(scope));
                          LocalDate day = LocalDate.ofYearDay(2026, 1 + i % 365);
                          named(context, "daily").in(scope).on(day).next();
                        }
                      });

              Awaitility.await()
                  .during(Duration.ofSeconds(1))
                  .atMost(Duration.ofMinutes(1))
                  .until(
                      () -> {
                        System.gc();
                        return scopes.stream().allMatch(scope -> scope.refersTo(null));
                      });
              assertThat(database.connections).hasValue(connections + 1);
              assertThat(meters.getMeters()).hasSize(before);
              assertThat(meters.get("idgen.series.wait").tag("series", "daily").timer().count())
                  .isEqualTo(10_000);
            });
  }

  private static TimeSource stoppedAt(String instant) {
    return TimeSource.of(Clock.fixed(Instant.parse(instant), ZoneOffset.UTC));
  }

  private static MeterRegistry metersOf(ApplicationContext context) {
    MeterRegistry registry = new SimpleMeterRegistry();
    context.getBeanProvider(MeterBinder.class).forEach(each -> each.bindTo(registry));
    return registry;
  }

  private static Series named(ApplicationContext context, String name) {
    return context.getBean(SeriesCatalog.class).named(name);
  }

  private static TransactionTemplate transactionsOf(DataSource database) {
    return new TransactionTemplate(new JdbcTransactionManager(database));
  }

  private static String take(DataSource database, Series series) {
    return transactionsOf(database).execute(status -> series.next());
  }
}
