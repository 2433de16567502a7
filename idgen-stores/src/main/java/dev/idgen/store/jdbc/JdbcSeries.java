package dev.idgen.store.jdbc;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdUnavailableException;
import dev.idgen.TimeSource;
import dev.idgen.series.Series;
import dev.idgen.series.SeriesCatalog;
import dev.idgen.series.SeriesDefinition;
import dev.idgen.series.internal.Catalog;
import dev.idgen.series.internal.StoredSeries;
import dev.idgen.series.internal.Transactions;
import dev.idgen.store.jdbc.internal.JdbcSeriesStore;
import dev.idgen.store.jdbc.internal.SqlOptions;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Opens number series in PostgreSQL, MySQL, MariaDB or H2, without Spring. They share their tables
 * with the Spring Boot starter. A gapless series takes its numbers through {@link Series#using}:
 *
 * <pre>{@code
 * SeriesCatalog catalog =
 *     JdbcSeries.in(dataSource).add(SeriesDefinition.of("invoices", "INV-{n:6}")).open();
 * String number = catalog.named("invoices").using(connection).next();
 * }</pre>
 *
 * @since 0.3.0
 */
public final class JdbcSeries {
  private final DataSource dataSource;
  private final List<SeriesDefinition> definitions = new ArrayList<>();
  private SqlOptions options = SqlOptions.DEFAULT;
  private TimeSource time = TimeSource.system();

  private JdbcSeries(DataSource dataSource) {
    this.dataSource = dataSource;
  }

  /** Starts to build a catalog, which never closes the {@code DataSource}. */
  public static JdbcSeries in(DataSource dataSource) {
    return new JdbcSeries(dataSource);
  }

  /** Adds a series. */
  public JdbcSeries add(SeriesDefinition definition) {
    definitions.add(definition);
    return this;
  }

  /** Sets the schema of the tables, as {@code idgen.jdbc.schema} does. */
  public JdbcSeries schema(@Nullable String schema) {
    options = new SqlOptions(schema, false);
    return this;
  }

  /** Sets the clock that decides today's date. */
  public JdbcSeries timeSource(TimeSource time) {
    this.time = time;
    return this;
  }

  /**
   * Creates the tables if they are missing, records each series, and returns the catalog.
   *
   * @throws IdConfigurationException if a series is invalid, or could repeat its earlier numbers
   * @throws IdUnavailableException if the database fails
   */
  public SeriesCatalog open() {
    JdbcSeriesStore store = new JdbcSeriesStore(dataSource, options, "Pass a DataSource %s.");
    Catalog catalog =
        new Catalog(
            definitions.stream()
                .map(definition -> new StoredSeries(definition, store, Transactions.of(null)))
                .toList(),
            time,
            (series, nanos) -> {},
            () -> null);
    catalog.open();
    return catalog;
  }
}
