package dev.idgen.internal.machineid;

import dev.idgen.lease.LeaseStore;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lease store that an application uses.
 *
 * @param store null if it uses none
 * @param database where the store is, if that is known to be one of the application's databases
 * @param reasons why, as phrases for the log
 */
record StoreChoice(
    @Nullable LeaseStore store, @Nullable LeaseDatabase database, List<String> reasons) {
  static StoreChoice of(@Nullable LeaseStore store) {
    return new StoreChoice(store, null, List.of());
  }

  static StoreChoice through(String bean, LeaseStore store) {
    return of(store).because("through the bean '" + bean + "'");
  }

  static StoreChoice in(LeaseDatabase database) {
    return new StoreChoice(
        database.leases(), database, through(database.bean(), database.leases()).reasons);
  }

  StoreChoice because(String reason) {
    return new StoreChoice(
        store, database, Stream.concat(reasons.stream(), Stream.of(reason)).toList());
  }

  String reason() {
    return String.join("; ", reasons);
  }

  String describe() {
    return (store == null ? "none" : store.name()) + " (" + reason() + ")";
  }
}
