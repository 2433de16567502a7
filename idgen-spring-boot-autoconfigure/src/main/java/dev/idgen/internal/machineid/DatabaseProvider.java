package dev.idgen.internal.machineid;

import java.util.List;

/** A kind of database, which holds the application's data and can hold its leases beside it. */
interface DatabaseProvider extends StoreProvider {
  /** Returns the database behind one of the {@link #clients}, without connecting to it. */
  LeaseDatabase database(StoreContext context, String bean);

  /** Returns what to do if the application has no client, as the start of a sentence. */
  String remedyForNoClient(StoreContext context);

  @Override
  default StoreChoice open(StoreContext context) {
    String bean = context.client(this, remedyForNoClient(context));
    if (context.clientBean().isPresent()) {
      context.runDatabaseInitializers();
      return StoreChoice.in(database(context, bean));
    }
    try (Databases databases = new Databases(context, List.of(this))) {
      return databases.chooseAServer().or(databases::chooseAny).orElseThrow();
    }
  }
}
