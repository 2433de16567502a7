package dev.idgen.internal.series;

import dev.idgen.IdConfigurationException;
import dev.idgen.autoconfigure.properties.SeriesSettings;
import dev.idgen.internal.beans.BeanLookup;
import dev.idgen.internal.beans.DataSources;
import dev.idgen.internal.beans.DatabaseInitializers;
import dev.idgen.series.Series;
import dev.idgen.series.SeriesDefinition;
import dev.idgen.series.internal.StoredSeries;
import dev.idgen.store.jdbc.internal.JdbcSeriesStore;
import dev.idgen.store.jdbc.internal.SqlOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;

/** The series under {@code idgen.series}, each in its database. Creating it does not connect. */
public final class ConfiguredSeries {
  private record Database(JdbcSeriesStore store, SpringTransactions transactions) {}

  private final BeanLookup beans;
  private final Map<String, StoredSeries> series = new TreeMap<>();
  private final Map<String, Database> databases = new HashMap<>();

  /** A test slice has one DataSource, whose name may not be the configured one. */
  public ConfiguredSeries(
      Map<String, SeriesSettings> settings,
      SqlOptions options,
      BeanLookup beans,
      Environment environment,
      boolean testSlice) {
    this.beans = beans.nearestWith(BeanLookup.DATA_SOURCE);
    Map<String, Database> byBean = new HashMap<>();
    settings.forEach(
        (name, each) -> {
          SeriesDefinition definition = each.toDefinition(name);
          Database database =
              byBean.computeIfAbsent(
                  dataSourceOf(name, testSlice ? null : each.dataSource()),
                  bean -> databaseOf(bean, options));
          databases.put(definition.name(), database);
          series.put(
              definition.name(),
              new StoredSeries(definition, database.store, database.transactions));
        });
    DatabaseInitializers.run(this.beans, environment);
  }

  public List<StoredSeries> all() {
    return List.copyOf(series.values());
  }

  /** Throws if a persistence unit's transactions cannot hold the numbers of a series. */
  public void checkReach(Series wanted, String unit, @Nullable DataSource dataSource) {
    String name = wanted.definition().name();
    Database database = databases.get(name);
    if (wanted.definition().gapless()
        && database != null
        && dataSource != null
        && !database.transactions.runOn(dataSource)) {
      throw new IdConfigurationException(
          "The persistence unit '%s' takes numbers of the gapless series '%s', which is in another DataSource."
              .formatted(unit, name),
          "Set idgen.series." + name + ".data-source to the bean that the unit uses.");
    }
  }

  private Database databaseOf(String bean, SqlOptions options) {
    DataSource dataSource = DataSources.unwrapped(beans, bean);
    return new Database(
        new JdbcSeriesStore(
            dataSource, options, "Set idgen.series.<name>.data-source to a DataSource bean %s."),
        new SpringTransactions(dataSource));
  }

  /** It does not follow {@code @Primary}: in another database the series would start again. */
  private String dataSourceOf(String series, @Nullable String configured) {
    String property = "idgen.series." + series + ".data-source";
    List<String> names = beans.namesOf(BeanLookup.DATA_SOURCE);
    if (names.isEmpty() || !beans.isPresent("org.springframework.jdbc.core.JdbcTemplate")) {
      throw new IdConfigurationException(
          "The series '" + series + "' needs a JDBC DataSource and Spring's transactions.",
          "Add spring-boot-starter-jdbc and a database, or remove idgen.series." + series + ".");
    }
    if (configured != null && !configured.isBlank()) {
      return beans.checked(property, configured, BeanLookup.DATA_SOURCE);
    }
    long targets =
        names.stream()
            .map(name -> SpringTransactions.targetOf(beans.get(name, DataSource.class)))
            .distinct()
            .count();
    if (targets > 1) {
      throw new IdConfigurationException(
          "The series '%s' needs one DataSource, but the application has %s."
              .formatted(series, names),
          "Set " + property + " to the one that stores the numbered rows.");
    }
    return names.get(0);
  }
}
