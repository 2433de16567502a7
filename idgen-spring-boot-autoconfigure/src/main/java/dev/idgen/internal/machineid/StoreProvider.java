package dev.idgen.internal.machineid;

import java.util.List;

/**
 * Opens one kind of lease store from the application's beans and properties. A provider is created
 * even when its client is not on the class path, so it names no client type in a signature.
 */
interface StoreProvider {
  /** Returns the store, or throws with the remedy if the application lacks its client. */
  StoreChoice open(StoreContext context);

  /** Returns the names of the types of bean through which the store is reached. */
  default List<String> clientTypes() {
    return List.of();
  }

  /** Returns the names of the application's beans that lead to the store, preferred first. */
  default List<String> clients(StoreContext context) {
    return clientTypes().stream().flatMap(type -> context.beans().namesOf(type).stream()).toList();
  }
}
