package dev.idgen.internal.machineid;

import java.util.List;
import java.util.Optional;

/**
 * Opens one kind of lease store from the application's beans and properties. A provider is created
 * even when its client is not on the class path, so it names no client type in a signature.
 */
interface StoreProvider {
  /** Returns the store, or throws with the remedy if the application lacks its client. */
  StoreChoice open(StoreContext context);

  /** Returns the name of the type of bean through which the store is reached, if there is one. */
  default Optional<String> clientType() {
    return Optional.empty();
  }

  /** Returns the application's databases, preferred first, if this store is a SQL database. */
  default List<LeaseDatabase> databases(StoreContext context) {
    return List.of();
  }
}
