package dev.idgen.internal.machineid;

import dev.idgen.IdConfigurationException;
import dev.idgen.autoconfigure.properties.StoreType;
import dev.idgen.lease.LeaseStore;
import java.util.List;
import java.util.Optional;

/**
 * The rule of {@code idgen.lease.store=auto}. The one thing that all writers of a table are sure to
 * share is its database, so the leases live there. The choice follows from the application's beans,
 * and a store that is unreachable fails startup: it is never passed over.
 */
final class StoreChooser implements StoreProvider {
  @Override
  public StoreChoice open(StoreContext context) {
    rejectUnusedSettings(context);
    try (Databases databases = new Databases(context, Stores.databaseKinds())) {
      return ownBean(context)
          .or(databases::chooseAServer)
          .or(() -> throughItsClient(StoreType.REDIS, context))
          .or(() -> throughItsClient(StoreType.KUBERNETES, context))
          .or(databases::chooseAny) // Each is embedded, so its rows belong to this process.
          .orElseGet(
              () ->
                  StoreChoice.of(null)
                      .because("the application has no database, Redis or Kubernetes client"));
    }
  }

  private static Optional<StoreChoice> ownBean(StoreContext context) {
    List<String> names = context.beans().namesOf(LeaseStore.class.getName());
    if (!names.isEmpty() && !context.namespace().equals(context.fleetNamespace())) {
      throw new IdConfigurationException(
          "A generator asks for the lease namespace '%s', but the LeaseStore bean '%s' is a single namespace."
              .formatted(context.namespace(), names.get(0)),
          "Build that generator with SnowflakeGenerator.builder() and a LeaseStore of its own.");
    }
    return names.stream()
        .findFirst()
        .map(name -> StoreChoice.through(name, context.beans().get(name, LeaseStore.class)));
  }

  private static Optional<StoreChoice> throughItsClient(StoreType type, StoreContext context) {
    StoreProvider provider = Stores.provider(type);
    return provider.clients(context).isEmpty()
        ? Optional.empty()
        : Optional.of(provider.open(context).because("the application has no database server"));
  }

  private static void rejectUnusedSettings(StoreContext context) {
    boolean bean = context.clientBean().isPresent();
    if (bean || !context.settings().endpoints().isEmpty()) {
      throw new IdConfigurationException(
          "idgen.lease."
              + (bean ? "client-bean" : "endpoints")
              + " is set, but idgen.lease.store is auto, which never uses it.",
          "Set idgen.lease.store to " + (bean ? "that bean's store." : "zookeeper or etcd."));
    }
  }
}
