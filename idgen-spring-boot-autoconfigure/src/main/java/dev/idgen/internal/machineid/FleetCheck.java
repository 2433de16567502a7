package dev.idgen.internal.machineid;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdUnavailableException;
import dev.idgen.Refusal;
import dev.idgen.internal.Messages;
import dev.idgen.internal.beans.DatabaseInitializers;
import dev.idgen.lease.LeaseStore;
import dev.idgen.lease.internal.Listing;
import dev.idgen.lease.internal.StoreCalls;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the writers of one database from leasing in two stores. Each application leaves a {@link
 * FleetNote} in each of its databases, which says whether it leases there or elsewhere.
 *
 * <ul>
 *   <li>One that leases elsewhere writes the note, and then looks for a live lease in its range.
 *   <li>One on {@code auto} that leases there claims, and then reads the note.
 * </ul>
 *
 * <p>Each writes before it reads, so of two that start together at least one sees the other, and is
 * refused. Each also looks before it writes, so that a refused start ordinarily leaves no trace. An
 * application that names its store resets the note, which is how a fleet moves. One on {@code auto}
 * never writes over a note that points to another store.
 */
final class FleetCheck {
  private static final Log LOG = LogFactory.getLog(FleetCheck.class);
  private static final Duration WAIT = Duration.ofSeconds(20);

  /** A random value in the store, by which a second way to the same database is recognized. */
  private static final String STORE_ID = "storeid";

  private final StoreContext context;
  private final LeaseStore store;
  private final @Nullable LeaseDatabase home;
  private final IdRange nodeIds;

  /** Takes the database that holds the store, if it is known, and the node IDs to be leased. */
  FleetCheck(
      StoreContext context, LeaseStore store, @Nullable LeaseDatabase home, IdRange nodeIds) {
    this.context = context;
    this.store = store;
    this.home = home;
    this.nodeIds = nodeIds;
  }

  /**
   * Throws if the fleet leases elsewhere. A named store needs no database, so a DataSource or a
   * migration may need the generator. The other databases then wait for {@code afterStartup}.
   */
  void beforeClaim(Executor afterStartup) {
    if (home != null && !home.isEmbedded()) {
      if (context.isAuto()) {
        StrayLeases.rejectBeforeALeaseIn(home, context);
      }
      recordHere(home);
    }
    boolean ready =
        DatabaseInitializers.haveRun(context.beans(), context.environment())
            && Stores.databaseKinds().stream()
                .flatMap(kind -> kind.clients(context).stream())
                .allMatch(context.beans()::exists);
    if (ready) {
      recordInOtherDatabases();
    } else {
      afterStartup.execute(this::recordInOtherDatabases);
    }
  }

  void afterClaim() {
    if (home != null && context.isAuto() && !home.isEmbedded()) {
      recordHere(home);
    }
  }

  private void recordHere(LeaseDatabase database) {
    FleetNote found;
    try {
      found =
          StoreCalls.within(
              WAIT,
              () ->
                  context.isAuto()
                      ? FleetNote.HERE.offerTo(database.notes())
                      : FleetNote.HERE.imposeOn(database.notes()));
    } catch (Exception e) {
      if (context.isAuto() && (!database.holdsLeases() || database.mayHaveNote())) {
        throw unavailable(e);
      }
      warn(database.bean(), e);
      return;
    }
    if (context.isAuto() && !found.equals(FleetNote.HERE)) {
      throw pointsElsewhere(database, found, "the database");
    }
  }

  private void recordInOtherDatabases() {
    context.runDatabaseInitializers();
    for (DatabaseProvider kind : Stores.databaseKinds()) {
      List<String> others =
          kind.clients(context).stream()
              .filter(bean -> home == null || !bean.equals(home.bean()))
              .toList();
      for (String bean : others) {
        open(kind, bean).ifPresent(this::recordIn);
      }
    }
  }

  private Optional<LeaseDatabase> open(DatabaseProvider kind, String bean) {
    try {
      return Optional.of(kind.database(context, bean));
    } catch (IdConfigurationException e) {
      warn(bean, e);
      return Optional.empty();
    }
  }

  /** The store is asked before a note is written, so that a start without it leaves none. */
  private void recordIn(LeaseDatabase database) {
    try {
      if (attempt(database, () -> Optional.of(database).filter(it -> !it.isEmbedded()))
          .isPresent()) {
        String storeId = storeId();
        attempt(database, () -> recordElsewhere(database, storeId))
            .ifPresent(
                refusal -> {
                  throw refusal;
                });
      }
    } finally {
      database.disconnect();
    }
  }

  /** Returns what forbids this start, if anything does. */
  private Optional<IdConfigurationException> recordElsewhere(LeaseDatabase database, String storeId)
      throws Exception {
    if (database.holdsLeases() && storeId.equals(database.leases().read(STORE_ID))) {
      if (home == null) { // The application's own LeaseStore bean leads to this database.
        FleetNote.HERE.imposeOn(database.notes());
      }
      return Optional.empty();
    }
    Optional<Listing.Live> rival = liveLeaseIn(database);
    if (rival.isPresent()) {
      // This changes nothing, but throws if the application may only read the database.
      database.leases().compareAndSet(STORE_ID, "", "");
      return rival.map(live -> leasedThere(database, live));
    }
    FleetNote own = FleetNote.pointingTo(store, storeId);
    if (home != null && context.isAuto()) {
      FleetNote found = own.offerTo(database.notes());
      if (found.pointsToAStoreOtherThan(own)) {
        return Optional.of(pointsElsewhere(database, found, "the database '" + home.bean() + "'"));
      }
    }
    own.imposeOn(database.notes());
    rival = liveLeaseIn(database);
    if (rival.isPresent()) {
      FleetNote.HERE.imposeOn(database.notes());
    }
    return rival.map(live -> leasedThere(database, live));
  }

  private Optional<Listing.Live> liveLeaseIn(LeaseDatabase database) throws Exception {
    return database.holdsLeases()
        ? new Listing(database.leases().list(), System.currentTimeMillis())
            .holders().stream().filter(live -> nodeIds.contains(live.nodeId())).findFirst()
        : Optional.empty();
  }

  private String storeId() {
    try {
      return StoreCalls.within(
          WAIT, () -> FleetNote.putIfAbsent(store, STORE_ID, UUID.randomUUID().toString()));
    } catch (Exception e) {
      throw unavailable(e);
    }
  }

  /** A database that takes no note is one that the application cannot write to either, for now. */
  private <T> Optional<T> attempt(LeaseDatabase database, Callable<Optional<T>> step) {
    try {
      return StoreCalls.within(WAIT, step);
    } catch (Exception e) {
      warn(database.bean(), e);
      return Optional.empty();
    }
  }

  private IdConfigurationException pointsElsewhere(
      LeaseDatabase database, FleetNote found, String ownStore) {
    return new IdConfigurationException(
        "The applications that share the database '%s' lease the machine IDs of namespace '%s' from %s, but this one would lease from %s. Two stores can assign the same machine ID."
            .formatted(database.bean(), context.namespace(), found.place(), ownStore),
        "Connect this application to the fleet's store, and %s. If no application leases there any longer, set idgen.lease.store=%s. If this application's IDs never meet theirs, set idgen.lease.namespace."
            .formatted(
                found
                    .property()
                    .map("set idgen.lease.store="::concat)
                    .orElse("name it in idgen.lease.store and idgen.lease.client-bean"),
                store.name()));
  }

  private IdConfigurationException leasedThere(LeaseDatabase database, Listing.Live rival) {
    return new IdConfigurationException(
        "This application would lease its machine ID from %s, but %s has leased %d of namespace '%s' from the database '%s', until %s. Two stores can assign the same machine ID."
            .formatted(
                FleetNote.pointingTo(store, "").place(),
                Messages.quote(rival.holder()),
                rival.nodeId(),
                context.namespace(),
                database.bean(),
                Instant.ofEpochMilli(rival.untilMillis())),
        "Lease from that database too, by setting idgen.lease.store to %s and idgen.lease.client-bean to %s. To change the fleet's store, give each store its own idgen.lease.range until the old leases have ended. If this application's IDs never meet theirs, set idgen.lease.namespace."
            .formatted(database.leases().name(), database.bean()));
  }

  private IdUnavailableException unavailable(Exception cause) {
    return cause instanceof IdUnavailableException explained
        ? explained
        : new IdUnavailableException(
            "The " + store.name() + " lease store failed: " + Messages.rootCause(cause) + ".",
            "Bring the store back online, or correct its settings or permissions.",
            cause);
  }

  private static void warn(String bean, Exception cause) {
    LOG.warn(
        "Could not record this application's lease store in the database '%s', so a writer of that database that leases from another store would go unnoticed. %s"
            .formatted(
                bean, cause instanceof Refusal ? cause.getMessage() : Messages.rootCause(cause)));
  }
}
