package dev.idgen.internal.machineid;

import dev.idgen.internal.beans.BeanLookup;
import dev.idgen.internal.beans.DataSources;
import dev.idgen.store.jdbc.internal.JdbcLeaseStore;
import dev.idgen.store.jdbc.internal.SqlLeaseStore;
import java.util.List;
import java.util.Optional;

/** Leases from the table {@code idgen_lease}, through one of the application's DataSources. */
final class JdbcStoreProvider implements StoreProvider {
  @Override
  public Optional<String> clientType() {
    return Optional.of(BeanLookup.DATA_SOURCE);
  }

  /** It asks each DataSource, so that a new {@code @Primary} takes no node away from its fleet. */
  @Override
  public StoreChoice open(StoreContext context) {
    String preferred =
        context.client(
            BeanLookup.DATA_SOURCE,
            context.clientsOf(StoreType.R2DBC.provider()).isEmpty()
                ? "Add spring-boot-starter-jdbc and a driver"
                : "Spring Boot creates none in an R2DBC application. Set idgen.lease.store=r2dbc,"
                    + " which uses the same table");
    context.runDatabaseInitializers();
    LeaseDatabase database =
        databases(context).stream()
            .filter(
                each ->
                    context.clientBean().isEmpty() && each.holdsLeases(context.fleetNamespace()))
            .findFirst()
            .orElse(new JdbcDatabase(context, preferred));
    return StoreChoice.through(database.bean(), database.leases(context.namespace()));
  }

  @Override
  public List<LeaseDatabase> databases(StoreContext context) {
    return context.clientsOf(this).stream()
        .<LeaseDatabase>map(bean -> new JdbcDatabase(context, bean))
        .toList();
  }

  private record JdbcDatabase(StoreContext context, String bean) implements LeaseDatabase {
    @Override
    public boolean holdsLeases(String namespace) {
      return leases(namespace).holdsLeases();
    }

    @Override
    public boolean isEmbedded() {
      return leases(context.namespace()).isEmbedded();
    }

    @Override
    public JdbcLeaseStore leases(String namespace) {
      return new JdbcLeaseStore(
          DataSources.unwrapped(context.beans(), bean), namespace, context.settings().durable());
    }

    @Override
    public SqlLeaseStore notes(String namespace) {
      return new JdbcLeaseStore(
          DataSources.unwrapped(context.beans(), bean), SqlLeaseStore.FLEET_NOTES, namespace, true);
    }
  }
}
