package dev.idgen.snowflake;

import dev.idgen.lease.internal.LeaseTerms;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows one generator's node ID, and warns once if another generator in this JVM has it too and
 * one of them is pinned. Two leases coincide only across namespaces, which are meant to be apart.
 *
 * <p>The registry is static because such generators share nothing else. It holds counts, not
 * generators: one that is dropped without being closed can be collected, and still counts.
 */
final class SharedNodeIdCheck implements Consumer<OptionalInt> {
  private static final Logger LOG = System.getLogger("dev.idgen.snowflake");
  private static final Map<Key, Users> REGISTRY = new HashMap<>();

  private record Key(String layout, int nodeId) {}

  private static final class Users {
    long all;
    long pinned;
    boolean warned;
  }

  private final LeaseTerms terms;
  private @Nullable Key held;

  SharedNodeIdCheck(LeaseTerms terms) {
    this.terms = terms;
  }

  @Override
  public void accept(OptionalInt nodeId) {
    if (moveTo(nodeId.isPresent() ? new Key(terms.layout(), nodeId.getAsInt()) : null)) {
      LOG.log(
          Level.WARNING,
          "Another SnowflakeGenerator in this JVM has machine ID "
              + nodeId.getAsInt()
              + " and the same layout, and was not closed. The two can generate duplicate IDs."
              + " Share one generator (in Spring, inject the SnowflakeGenerator bean), or give each"
              + " its own machine ID.");
    }
  }

  /** Returns whether to warn. */
  private boolean moveTo(@Nullable Key key) {
    synchronized (REGISTRY) {
      if (held != null && count(held, -1).all == 0) {
        REGISTRY.remove(held);
      }
      held = key;
      if (key == null) {
        return false;
      }
      Users users = count(key, 1);
      boolean warn = users.all > 1 && users.pinned > 0 && !users.warned;
      users.warned |= warn;
      return warn;
    }
  }

  private Users count(Key key, int change) {
    Users users = REGISTRY.computeIfAbsent(key, unused -> new Users());
    users.all += change;
    users.pinned += terms.pinned() ? change : 0;
    return users;
  }
}
