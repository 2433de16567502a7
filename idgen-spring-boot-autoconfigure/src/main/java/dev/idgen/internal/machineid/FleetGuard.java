package dev.idgen.internal.machineid;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idgen.IdConfigurationException;
import dev.idgen.Refusal;
import dev.idgen.internal.Messages;
import dev.idgen.internal.Threads;
import dev.idgen.lease.LeaseStore;
import dev.idgen.store.jdbc.internal.SqlLeaseStore;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/**
 * Keeps {@code auto} from splitting a fleet whose applications share a database but have different
 * clients. The first to start leaves a {@link FleetNote} in the database by compare-and-set, and
 * each later one compares its own choice with that.
 *
 * <p>A note never changes the choice, so an upgrade or a rollback moves no node: it fails startup
 * or causes a warning. An embedded database has one process, and gets no note.
 */
final class FleetGuard {
  private static final Log LOG = LogFactory.getLog(FleetGuard.class);
  private static final String STORE_ID_KEY = "storeid";
  private static final long WAIT_SECONDS = 10;

  private interface Check {
    void run(SqlLeaseStore notes) throws Exception;
  }

  private final String namespace;

  FleetGuard(String namespace) {
    this.namespace = namespace;
  }

  /** Fails if the fleet leases elsewhere. It must come before the claim, which leaves a lease. */
  void choosing(LeaseDatabase database) {
    boolean inUse = database.holdsLeases(namespace);
    check(
        database,
        notes -> {
          if (inUse && !notes.holdsLeases()) {
            return; // The leases themselves draw every later application here.
          }
          FleetNote ours = new FleetNote(FleetNote.THIS_DATABASE, "");
          FleetNote theirs = leave(ours, notes);
          if (!theirs.equals(ours)) {
            throw conflict(database, theirs, ours);
          }
        });
  }

  /** Another DataSource may lead to the chosen database itself, so its note proves nothing. */
  void passingOverForAnotherDatabase(LeaseDatabase database) {
    check(database, notes -> leave(new FleetNote(FleetNote.ANOTHER_DATABASE, ""), notes));
  }

  /** The store is asked first, so that a startup that fails for want of it leaves no note. */
  void passingOver(LeaseDatabase database, LeaseStore chosen) {
    check(
        database,
        notes -> {
          String storeId = putIfAbsent(chosen, STORE_ID_KEY, UUID.randomUUID().toString());
          FleetNote ours = new FleetNote(chosen.name(), storeId);
          FleetNote theirs = leave(ours, notes);
          if (theirs.store().equals(FleetNote.THIS_DATABASE)) {
            throw conflict(database, theirs, ours);
          } else if (!theirs.store().equals(ours.store())) {
            warn(
                database,
                "other applications lease from %s, and this one from %s"
                    .formatted(theirs.place(), ours.place()));
          } else if (!theirs.equals(ours)) {
            warn(
                database,
                "the last application to start used a different %s, unless that has since lost its data"
                    .formatted(ours.place()));
            notes.compareAndSet(FleetNote.KEY, theirs.text(), ours.text());
          }
        });
  }

  private static FleetNote leave(FleetNote note, LeaseStore notes) throws Exception {
    return FleetNote.parse(putIfAbsent(notes, FleetNote.KEY, note.text()));
  }

  /** Returns the value that the store holds afterwards. */
  private static String putIfAbsent(LeaseStore store, String key, String value) throws Exception {
    String found = store.read(key);
    if (found != null) {
      return found;
    }
    return store.compareAndSet(key, null, value) ? value : requireNonNull(store.read(key));
  }

  /** Runs a check outside the application's transactions. If it cannot be made, that is logged. */
  private void check(LeaseDatabase database, Check check) {
    if (database.isEmbedded()) {
      return;
    }
    SqlLeaseStore notes = database.notes(namespace);
    FutureTask<Boolean> task =
        new FutureTask<>(
            () -> {
              try {
                check.run(notes);
                return true;
              } finally {
                notes.disconnect();
              }
            });
    Threads.daemon("idgen-fleet-note", task).start();
    try {
      task.get(WAIT_SECONDS, SECONDS);
    } catch (ExecutionException | TimeoutException e) {
      if (e.getCause() instanceof IdConfigurationException conflict) {
        throw conflict;
      }
      String cause =
          e.getCause() instanceof Refusal failure ? failure.problem() : Messages.rootCause(e);
      warn(database, "idgen could not keep a note of its store there (" + cause + ")");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void warn(LeaseDatabase database, String reason) {
    LOG.warn(
        "The fleet that shares the database '%s' may be split in the lease namespace '%s': %s. Two stores can assign the same machine ID, so set idgen.lease.store to one shared store in all of its applications."
            .formatted(database.bean(), namespace, reason));
  }

  private IdConfigurationException conflict(
      LeaseDatabase database, FleetNote theirs, FleetNote ours) {
    return new IdConfigurationException(
        "The applications that share the database '%s' keep the leases of namespace '%s' in %s, but this one would keep them in %s. Two stores can assign the same machine ID."
            .formatted(database.bean(), namespace, theirs.place(), ours.place()),
        "Connect this application to the fleet's store%s, and name that store in idgen.lease.store. If its IDs never meet theirs, set idgen.lease.namespace. If no application uses that store any longer, run: %s"
            .formatted(
                theirs.store().equals("redis") ? " (add spring-boot-starter-data-redis)" : "",
                "DELETE FROM idgen_fleet WHERE lease_namespace = '" + namespace + "'"));
  }
}
