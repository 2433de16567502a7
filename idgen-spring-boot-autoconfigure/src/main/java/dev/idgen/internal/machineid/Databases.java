package dev.idgen.internal.machineid;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The application's databases, as candidates for its leases. Closing this disconnects from all but
 * the chosen one.
 */
final class Databases implements AutoCloseable {
  /** A database, as the application's own namespace sees it. */
  private record Candidate(DatabaseProvider kind, LeaseDatabase database) {}

  private final StoreContext context;
  private final List<DatabaseProvider> kinds;
  private final List<Candidate> candidates = new ArrayList<>();
  private @Nullable LeaseDatabase chosen;

  Databases(StoreContext context, List<DatabaseProvider> kinds) {
    this.context = context;
    this.kinds = kinds;
  }

  /** Chooses among the databases that are not embedded. */
  Optional<StoreChoice> chooseAServer() {
    return choose(all().stream().filter(each -> !each.database.isEmbedded()).toList());
  }

  Optional<StoreChoice> chooseAny() {
    return choose(all());
  }

  /**
   * Takes the one that holds leases, so that a new {@code @Primary} takes no node away from its
   * fleet, or else the one that Spring would inject. Each of several must answer, since it may be
   * the fleet's.
   */
  private Optional<StoreChoice> choose(List<Candidate> among) {
    if (among.isEmpty()) {
      return Optional.empty();
    }
    List<Candidate> inUse =
        among.stream().filter(each -> among.size() > 1 && each.database.holdsLeases()).toList();
    Candidate best = (inUse.isEmpty() ? among : inUse).get(0);
    chosen =
        context.namespace().equals(context.fleetNamespace())
            ? best.database
            : best.kind.database(context, best.database.bean());
    StoreChoice choice = StoreChoice.in(chosen);
    return Optional.of(inUse.isEmpty() ? choice : choice.because("it already holds leases"));
  }

  private List<Candidate> all() {
    if (candidates.isEmpty()) {
      context.runDatabaseInitializers();
      StoreContext fleet = context.withNamespace(context.fleetNamespace());
      for (DatabaseProvider kind : kinds) {
        for (String bean : kind.clients(context)) {
          candidates.add(new Candidate(kind, kind.database(fleet, bean)));
        }
      }
    }
    return candidates;
  }

  @Override
  public void close() {
    candidates.stream()
        .map(Candidate::database)
        .filter(database -> !database.equals(chosen))
        .forEach(LeaseDatabase::disconnect);
  }
}
