package dev.idgen.internal.machineid;

import dev.idgen.IdUnavailableException;
import dev.idgen.store.jdbc.internal.SqlLeaseStore;
import dev.idgen.store.r2dbc.internal.R2dbcLeaseStore;
import io.r2dbc.spi.ConnectionFactory;
import java.util.List;
import java.util.Optional;

/** Leases from the table {@code idgen_lease}, through one of the application's R2DBC factories. */
final class R2dbcStoreProvider implements StoreProvider {
  private static final String CLIENT = "io.r2dbc.spi.ConnectionFactory";

  @Override
  public Optional<String> clientType() {
    return Optional.of(CLIENT);
  }

  @Override
  public StoreChoice open(StoreContext context) {
    String bean = context.client(CLIENT, "Add spring-boot-starter-data-r2dbc and a driver");
    context.runDatabaseInitializers();
    return StoreChoice.through(bean, new R2dbcDatabase(context, bean).leases(context.namespace()));
  }

  @Override
  public List<LeaseDatabase> databases(StoreContext context) {
    return context.clientsOf(this).stream()
        .<LeaseDatabase>map(bean -> new R2dbcDatabase(context, bean))
        .toList();
  }

  private record R2dbcDatabase(StoreContext context, String bean) implements LeaseDatabase {
    @Override
    public boolean holdsLeases(String namespace) {
      return leases(namespace).holdsLeases();
    }

    @Override
    public boolean isEmbedded() {
      return leases(context.namespace()).isEmbedded();
    }

    /**
     * Release 0.1.0 starts an R2DBC application without its database, and that must keep working.
     */
    @Override
    public Optional<String> reasonToSkip() {
      try {
        leases(context.namespace()).checkWritable();
        return Optional.empty();
      } catch (IdUnavailableException e) {
        return Optional.of(String.valueOf(e.getMessage()));
      }
    }

    @Override
    public R2dbcLeaseStore leases(String namespace) {
      return new R2dbcLeaseStore(
          context.beans().get(bean, ConnectionFactory.class),
          namespace,
          context.settings().durable());
    }

    @Override
    public SqlLeaseStore notes(String namespace) {
      return new R2dbcLeaseStore(
          context.beans().get(bean, ConnectionFactory.class),
          SqlLeaseStore.FLEET_NOTES,
          namespace,
          true);
    }
  }
}
