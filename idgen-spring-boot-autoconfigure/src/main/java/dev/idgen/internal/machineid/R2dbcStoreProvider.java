package dev.idgen.internal.machineid;

import dev.idgen.store.r2dbc.internal.R2dbcLeaseStore;
import io.r2dbc.spi.ConnectionFactory;
import java.util.List;

/** Leases from the table {@code idgen_lease}, through one of the application's R2DBC factories. */
final class R2dbcStoreProvider implements DatabaseProvider {
  @Override
  public List<String> clientTypes() {
    return List.of("io.r2dbc.spi.ConnectionFactory");
  }

  @Override
  public String remedyForNoClient(StoreContext context) {
    return "Add spring-boot-starter-data-r2dbc and a driver";
  }

  @Override
  public LeaseDatabase database(StoreContext context, String bean) {
    return Driver.database(context, bean);
  }

  /** Is loaded only in an application that has R2DBC. */
  private static final class Driver {
    static LeaseDatabase database(StoreContext context, String bean) {
      return new SqlLeaseDatabase(
          bean,
          new R2dbcLeaseStore(
              context.beans().get(bean, ConnectionFactory.class),
              context.sql(),
              context.namespace()));
    }
  }
}
