package dev.idgen.internal.machineid;

import dev.idgen.lease.LeaseStore;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lease store that an application uses.
 *
 * @param store null if it uses none
 * @param reasons why, as phrases for the log
 * @param risky whether the log line is a warning, as when a second host would be unprotected
 */
record StoreChoice(@Nullable LeaseStore store, List<String> reasons, boolean risky) {
  static StoreChoice of(@Nullable LeaseStore store) {
    return new StoreChoice(store, List.of(), false);
  }

  static StoreChoice through(String bean, LeaseStore store) {
    return of(store).because("through the bean '" + bean + "'");
  }

  StoreChoice because(String reason) {
    return new StoreChoice(
        store, Stream.concat(reasons.stream(), Stream.of(reason)).toList(), risky);
  }

  StoreChoice withWarning(String warning) {
    return new StoreChoice(store, because(warning).reasons, true);
  }

  String reason() {
    return String.join("; ", reasons);
  }

  String describe() {
    return (store == null ? "none" : store.name()) + " (" + reason() + ")";
  }
}
