package dev.idgen.internal.machineid;

import dev.idgen.internal.beans.BeanLookup;
import dev.idgen.internal.beans.DataSources;
import dev.idgen.store.jdbc.internal.JdbcLeaseStore;
import java.util.List;

/** Leases from the table {@code idgen_lease}, through one of the application's DataSources. */
final class JdbcStoreProvider implements DatabaseProvider {
  @Override
  public List<String> clientTypes() {
    return List.of(BeanLookup.DATA_SOURCE);
  }

  @Override
  public String remedyForNoClient(StoreContext context) {
    return new R2dbcStoreProvider().clients(context).isEmpty()
        ? "Add spring-boot-starter-jdbc and a driver"
        : "Spring Boot creates none in an R2DBC application. Set idgen.lease.store=r2dbc, which"
            + " uses the same table";
  }

  @Override
  public LeaseDatabase database(StoreContext context, String bean) {
    return new SqlLeaseDatabase(
        bean,
        new JdbcLeaseStore(
            DataSources.unwrapped(context.beans(), bean), context.sql(), context.namespace()));
  }
}
