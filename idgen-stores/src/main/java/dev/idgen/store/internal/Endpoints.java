package dev.idgen.store.internal;

import dev.idgen.IdConfigurationException;
import java.util.List;

/** The addresses from which a store builds its own client. */
public final class Endpoints {
  private Endpoints() {}

  /** Returns a copy, or throws if there are none. */
  public static List<String> checked(String server, List<String> endpoints) {
    if (endpoints.isEmpty()) {
      throw new IdConfigurationException(
          "The list of " + server + " endpoints is empty.", "Give at least one, as host:port.");
    }
    return List.copyOf(endpoints);
  }
}
