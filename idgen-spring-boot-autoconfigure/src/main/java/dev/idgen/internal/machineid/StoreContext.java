package dev.idgen.internal.machineid;

import dev.idgen.IdConfigurationException;
import dev.idgen.autoconfigure.properties.LeaseProperties;
import dev.idgen.autoconfigure.properties.StoreType;
import dev.idgen.internal.beans.BeanLookup;
import dev.idgen.internal.beans.DatabaseInitializers;
import dev.idgen.store.internal.Namespaces;
import dev.idgen.store.jdbc.internal.SqlOptions;
import java.util.List;
import java.util.Optional;
import org.springframework.core.env.Environment;
import org.springframework.util.StringUtils;

/**
 * What a {@link StoreProvider} opens its store from.
 *
 * @param namespace the namespace to open, which a second generator may have to itself
 */
record StoreContext(
    String namespace,
    LeaseProperties settings,
    SqlOptions sql,
    BeanLookup beans,
    Environment environment) {

  /** Opens the configured store. Startup fails if it is unreachable; there is no fallback. */
  StoreChoice openStore() {
    StoreChoice choice = Stores.provider(settings.store()).open(this);
    return isAuto() ? choice : choice.because("set by idgen.lease.store");
  }

  boolean isAuto() {
    return settings.store() == StoreType.AUTO;
  }

  /** Returns a context whose clients are closed after the named bean. */
  StoreContext forBean(String name) {
    return new StoreContext(namespace, settings, sql, beans.forDependent(name), environment);
  }

  StoreContext withNamespace(String other) {
    return new StoreContext(other, settings, sql, beans, environment);
  }

  /** Returns a context that finds a client of this type in a parent application context too. */
  StoreContext nearestWith(String type) {
    return new StoreContext(namespace, settings, sql, beans.nearestWith(type), environment);
  }

  /** Returns the application's own namespace, by which the store is chosen. */
  String fleetNamespace() {
    return Namespaces.normalize(settings.namespace());
  }

  /** Returns how the name of each holder of this application begins. */
  String holderPrefix() {
    return environment.getProperty("spring.application.name", "app") + "@";
  }

  /** Returns the value of {@code idgen.lease.client-bean}. */
  Optional<String> clientBean() {
    return Optional.ofNullable(settings.clientBean()).filter(StringUtils::hasText);
  }

  /**
   * Returns the name of the client bean to use: the configured one, else the preferred one.
   *
   * @param remedy what to do if the application has none, as the start of a sentence
   */
  String client(StoreProvider provider, String remedy) {
    List<String> names = provider.clients(this);
    String type = provider.clientTypes().get(0);
    return clientBean()
        .map(name -> BeanLookup.checked("idgen.lease.client-bean", name, type, names))
        .or(() -> names.stream().findFirst())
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
}
