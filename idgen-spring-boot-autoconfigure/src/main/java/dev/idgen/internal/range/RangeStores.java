package dev.idgen.internal.range;

import dev.idgen.IdConfigurationException;
import dev.idgen.internal.beans.BeanLookup;
import dev.idgen.internal.beans.DataSources;
import dev.idgen.internal.beans.DatabaseInitializers;
import dev.idgen.range.RangeStore;
import dev.idgen.store.jdbc.JdbcStores;
import dev.idgen.store.jdbc.internal.SqlOptions;
import dev.idgen.store.jdbc.internal.TicketServers;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;

/** Chooses where ranges get their blocks: the ticket servers, else the application's DataSource. */
public final class RangeStores {
  private final BeanLookup beans;
  private final Environment environment;
  private final @Nullable String dataSource;
  private final SqlOptions options;

  /** Takes the value of {@code idgen.range.data-source}. */
  public RangeStores(
      BeanLookup beans, Environment environment, @Nullable String dataSource, SqlOptions options) {
    this.beans = beans;
    this.environment = environment;
    this.dataSource = dataSource;
    this.options = options;
  }

  public RangeStore choose(List<TicketServers.Server> ticketServers) {
    return ticketServers.isEmpty()
        ? in(configuredDataSource(), options.schema())
        : TicketServers.at(ticketServers);
  }

  /**
   * A slice has none of the application's servers or schemas, and may have a DataSource of another
   * name.
   */
  public RangeStore chooseForTestSlice() {
    List<String> names = beans.namesOf(BeanLookup.DATA_SOURCE);
    return in(names.isEmpty() ? configuredDataSource() : names.get(0), null);
  }

  /** It does not follow {@code @Primary}: in another database every range would start again. */
  private String configuredDataSource() {
    if (dataSource != null && !dataSource.isBlank()) {
      return beans.checked("idgen.range.data-source", dataSource, BeanLookup.DATA_SOURCE);
    }
    List<String> names = beans.namesOf(BeanLookup.DATA_SOURCE);
    if (names.size() != 1) {
      throw new IdConfigurationException(
          "Ranges need one DataSource, but the application has " + names + ".",
          names.isEmpty()
              ? "Add one, set idgen.range.ticket-servers, or define a RangeStore bean."
              : "Set idgen.range.data-source to the name of one. If ranges are in use, name the one"
                  + " that has the table idgen_range.");
    }
    return names.get(0);
  }

  private RangeStore in(String bean, @Nullable String schema) {
    DatabaseInitializers.run(beans, environment);
    DataSource database = DataSources.unwrapped(beans, bean);
    return JdbcStores.builder(database).schema(schema).durable(options.durable()).ranges();
  }
}
