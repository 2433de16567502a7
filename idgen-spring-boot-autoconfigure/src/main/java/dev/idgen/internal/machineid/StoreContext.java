package dev.idgen.internal.machineid;

import dev.idgen.IdConfigurationException;
import dev.idgen.internal.beans.BeanLookup;
import dev.idgen.internal.beans.DatabaseInitializers;
import dev.idgen.store.internal.Namespaces;
import java.util.List;
import java.util.Optional;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.core.env.Environment;
import org.springframework.util.StringUtils;

/**
 * What a {@link StoreProvider} opens its store from.
 *
 * @param namespace the namespace to open, which a second generator may have to itself
 */
record StoreContext(
    String namespace, LeaseProperties settings, BeanLookup beans, Environment environment) {
  private static final Log LOG = LogFactory.getLog(StoreContext.class);

  /** Opens the configured store. Startup fails if it is unreachable; there is no fallback. */
  StoreChoice openStore() {
    StoreProvider provider = settings.store().provider();
    if (clientBean().isEmpty() && settings.endpoints().isEmpty()) {
      warnIfSeveral(clientsOf(provider));
    }
    StoreChoice choice = provider.open(this);
    return settings.store() == StoreType.AUTO ? choice : choice.because("set by idgen.lease.store");
  }

  StoreContext withNamespace(String other) {
    return new StoreContext(other, settings, beans, environment);
  }

  /** Returns a context that finds a client of this type in a parent application context too. */
  StoreContext nearestWith(String type) {
    return new StoreContext(namespace, settings, beans.nearestWith(type), environment);
  }

  /** Returns the application's own namespace, by which the store is chosen. */
  String fleetNamespace() {
    return Namespaces.normalize(settings.namespace());
  }

  /** Returns the value of {@code idgen.lease.client-bean}. */
  Optional<String> clientBean() {
    return Optional.ofNullable(settings.clientBean()).filter(StringUtils::hasText);
  }

  /** Returns the names of the beans through which a provider could reach its store. */
  List<String> clientsOf(StoreProvider provider) {
    return provider.clientType().map(beans::namesOf).orElse(List.of());
  }

  /**
   * Returns the name of the client bean to use: the configured one, else the preferred one.
   *
   * @param remedy what to do if the application has none, as the start of a sentence
   */
  String client(String type, String remedy) {
    return clientBean()
        .map(name -> beans.checked("idgen.lease.client-bean", name, type))
        .or(() -> beans.namesOf(type).stream().findFirst())
        .orElseThrow(
            () ->
                new IdConfigurationException(
                    "idgen.lease.store is %s, but the application has no bean of type %s."
                        .formatted(settings.store(), type),
                    remedy + "; or name another store."));
  }

  /** Returns whether idgen is to build a client of this type itself, from configured addresses. */
  boolean hasEndpointsFor(String type) {
    return !settings.endpoints().isEmpty() && beans.isPresent(type);
  }

  void runDatabaseInitializers() {
    DatabaseInitializers.run(beans, environment);
  }

  static void warnIfSeveral(List<String> candidates) {
    if (candidates.size() > 1) {
      LOG.warn(
          "Any of the beans "
              + candidates
              + " could keep the machine IDs. All processes that write to one table must share one"
              + " store: name it with idgen.lease.store and, among beans of one type,"
              + " idgen.lease.client-bean.");
    }
  }
}
