package dev.idgen.internal.machineid;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A row of {@code idgen_fleet} that says in which store a namespace keeps its leases, in format
 * version 1. It has a table of its own, because a node moves to any database whose {@code
 * idgen_lease} has a row for its namespace, or exists and cannot be read.
 *
 * @param store the name of the store, {@link #THIS_DATABASE} or {@link #ANOTHER_DATABASE}
 * @param storeId a random value that the store holds too, which tells two servers of one kind apart
 */
record FleetNote(String store, String storeId) {
  static final String KEY = "store";
  static final String THIS_DATABASE = "this-database";
  static final String ANOTHER_DATABASE = "another-database";

  private static final Pattern FORM = Pattern.compile("v=1 store=([a-z0-9-]+) id=(\\S*)");

  /** Reads a note. One of a later version names a store that no process here uses. */
  static FleetNote parse(String text) {
    Matcher match = FORM.matcher(text);
    return match.matches()
        ? new FleetNote(match.group(1), match.group(2))
        : new FleetNote("an-unknown-store", "");
  }

  String text() {
    return "v=1 store=" + store + " id=" + storeId;
  }

  /** Returns the store in words, such as "redis" or "this database". */
  String place() {
    return store.replace('-', ' ');
  }
}
