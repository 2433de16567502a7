package dev.idgen.internal.machineid;

import static java.util.Objects.requireNonNull;

import dev.idgen.IdConfigurationException;
import dev.idgen.lease.LeaseStore;
import java.util.ArrayList;
import java.util.List;
import org.springframework.boot.cloud.CloudPlatform;

/** Chooses the store when {@code idgen.lease.store} names none. */
final class AutoStoreProvider implements StoreProvider {
  /** The stores that are chosen because the application has their client, best first. */
  private static final List<StoreType> RANKING =
      List.of(StoreType.REDIS, StoreType.JDBC, StoreType.KUBERNETES, StoreType.R2DBC);

  @Override
  public StoreChoice open(StoreContext context) {
    rejectUnusedSettings(context);
    List<String> own = context.beans().namesOf(LeaseStore.class.getName());
    if (!own.isEmpty()) {
      StoreContext.warnIfSeveral(own);
      if (!context.namespace().equals(context.fleetNamespace())) {
        throw new IdConfigurationException(
            "A generator asks for the lease namespace '%s', but the LeaseStore bean '%s' is a single namespace."
                .formatted(context.namespace(), own.get(0)),
            "Build that generator with SnowflakeGenerator.builder() and a LeaseStore of its own.");
      }
      return StoreChoice.of(context.beans().get(own.get(0), LeaseStore.class))
          .because("the application's bean '" + own.get(0) + "'");
    }
    List<StoreProvider> available =
        RANKING.stream()
            .map(StoreType::provider)
            .filter(provider -> !context.clientsOf(provider).isEmpty())
            .toList();
    StoreContext.warnIfSeveral(
        available.stream().flatMap(provider -> context.clientsOf(provider).stream()).toList());
    context.runDatabaseInitializers();
    List<LeaseDatabase> passedOver = new ArrayList<>();
    for (LeaseDatabase database : StoreType.JDBC.provider().databases(context)) {
      if (database.holdsLeases(context.fleetNamespace())) {
        return in(database, passedOver, context).because("the database already holds leases");
      }
      passedOver.add(database);
    }
    return available.isEmpty()
        ? withNoServer(context, "the application has no Redis or DataSource")
        : best(available, context);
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

  private static StoreChoice best(List<StoreProvider> available, StoreContext context) {
    String reason = "the first of " + RANKING + " for which the application has a client";
    List<LeaseDatabase> own = available.get(0).databases(context);
    if (!own.isEmpty()) {
      LeaseDatabase database = own.get(0);
      return database
          .reasonToSkip()
          .map(
              why ->
                  withNoServer(context, "the bean '%s' cannot be used".formatted(database.bean()))
                      .withWarning(why))
          .orElseGet(() -> in(database, own.subList(1, own.size()), context).because(reason));
    }
    StoreChoice choice = available.get(0).open(context);
    FleetGuard guard = new FleetGuard(context.namespace());
    available.stream()
        .flatMap(provider -> provider.databases(context).stream())
        .forEach(database -> guard.passingOver(database, requireNonNull(choice.store())));
    return choice.because(reason);
  }

  private static StoreChoice in(
      LeaseDatabase database, List<LeaseDatabase> passedOver, StoreContext context) {
    FleetGuard guard = new FleetGuard(context.namespace());
    guard.choosing(database);
    passedOver.forEach(guard::passingOverForAnotherDatabase);
    StoreChoice choice = StoreChoice.through(database.bean(), database.leases(context.namespace()));
    return database.isEmbedded()
        ? choice.withWarning(
            "an embedded database protects only this process, so set idgen.lease.store before you"
                + " run a second")
        : choice;
  }

  private static StoreChoice withNoServer(StoreContext context, String reason) {
    CloudPlatform platform = CloudPlatform.getActive(context.environment());
    return platform == null || platform == CloudPlatform.NONE
        ? StoreType.FILE
            .provider()
            .open(context)
            .because(reason)
            .withWarning("this protects one host only, so set idgen.lease.store")
        : StoreChoice.of(null)
            .because(reason + ", and a local file protects nothing on " + platform);
  }
}
