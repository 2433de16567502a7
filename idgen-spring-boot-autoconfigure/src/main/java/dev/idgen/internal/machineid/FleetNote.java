package dev.idgen.internal.machineid;

import static java.util.Objects.requireNonNull;

import dev.idgen.lease.LeaseStore;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The record of {@code idgen_fleet} that says where a namespace keeps its leases, in format version
 * 1. It has a table of its own, because any record in {@code idgen_lease} draws {@code auto} to
 * that database.
 *
 * @param store a store's name, {@code this-database} or {@code another-database}
 * @param storeId the random value that the other store holds under the key "storeid"
 */
record FleetNote(String store, String storeId) {
  static final FleetNote HERE = new FleetNote("this-database", "");

  private static final FleetNote LATER_VERSION = new FleetNote("an-unknown-store", "");
  private static final Set<String> SERVERS = Set.of("redis", "kubernetes", "zookeeper", "etcd");
  private static final Set<String> DATABASES = Set.of("jdbc", "r2dbc", "mongodb");
  private static final String KEY = "store";
  private static final Pattern FORM = Pattern.compile("v=1 store=([a-z0-9-]+) id=(\\S*)");

  /** Returns the note for a database in which an application does not lease. */
  static FleetNote pointingTo(LeaseStore store, String storeId) {
    String other = DATABASES.contains(store.name()) ? "another-database" : "another-store";
    return new FleetNote(SERVERS.contains(store.name()) ? store.name() : other, storeId);
  }

  /** A note that has no store ID may stand for any store of its kind. */
  boolean pointsToAStoreOtherThan(FleetNote own) {
    return !equals(HERE) && !equals(own) && !equals(new FleetNote(own.store, ""));
  }

  /** Writes this note if there is none, and returns the one that stands. */
  FleetNote offerTo(LeaseStore notes) throws Exception {
    return parse(putIfAbsent(notes, KEY, text()));
  }

  /** Writes this note over any other that is of this version, and returns the one it found. */
  FleetNote imposeOn(LeaseStore notes) throws Exception {
    FleetNote found = offerTo(notes);
    if (!found.equals(this) && !found.equals(LATER_VERSION)) {
      notes.compareAndSet(KEY, found.text(), text()); // It can only lose to a newer start.
    }
    return found;
  }

  /** Returns the value that the store holds afterwards. */
  static String putIfAbsent(LeaseStore store, String key, String value) throws Exception {
    String found = store.read(key);
    if (found != null) {
      return found;
    }
    return store.compareAndSet(key, null, value)
        ? value
        : requireNonNull(store.read(key), "the store refused a write, and has no record");
  }

  /** Returns the value of {@code idgen.lease.store} that leads to the store, if one does. */
  Optional<String> property() {
    return Optional.of(store).filter(SERVERS::contains);
  }

  /** Returns the store in words, such as "redis" or "another database". */
  String place() {
    return store.replace('-', ' ');
  }

  private static FleetNote parse(String text) {
    Matcher match = FORM.matcher(text);
    return match.matches() ? new FleetNote(match.group(1), match.group(2)) : LATER_VERSION;
  }

  private String text() {
    return "v=1 store=" + store + " id=" + storeId;
  }
}
