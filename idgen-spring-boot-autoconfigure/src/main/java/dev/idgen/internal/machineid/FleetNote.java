package dev.idgen.internal.machineid;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.util.DigestUtils;

/**
 * A row of {@code idgen_lease} that says in which store a namespace keeps its leases, in format
 * version 1. It lies in a reserved namespace, because release 0.1.0 moves to any database that has
 * a row in its own.
 *
 * @param store the name of the store, {@link #THIS_DATABASE} or {@link #ANOTHER_DATABASE}
 * @param storeId a random value that the store holds too, which tells two servers of one kind apart
 */
record FleetNote(String namespace, String store, String storeId) {
  static final String RESERVED_NAMESPACE = "idgen.fleets";
  static final String THIS_DATABASE = "this-database";
  static final String ANOTHER_DATABASE = "another-database";

  private static final Pattern FORM =
      Pattern.compile("v=1 namespace=(\\S+) store=([a-z0-9-]+) id=(\\S*)");

  /** Reads a note. One of a later version names a store that no process here uses. */
  static FleetNote parse(String text) {
    Matcher match = FORM.matcher(text);
    return match.matches()
        ? new FleetNote(match.group(1), match.group(2), match.group(3))
        : new FleetNote("", "an-unknown-store", "");
  }

  /** Returns the row's key: a namespace is too long for one. */
  String key() {
    return DigestUtils.md5DigestAsHex(namespace.getBytes(UTF_8)).substring(0, 16);
  }

  String text() {
    return "v=1 namespace=" + namespace + " store=" + store + " id=" + storeId;
  }

  /** Returns the store in words, such as "redis" or "this database". */
  String place() {
    return store.replace('-', ' ');
  }

  String deleteStatement() {
    return "DELETE FROM idgen_lease WHERE lease_namespace = '%s' AND lease_key = '%s'"
        .formatted(RESERVED_NAMESPACE, key());
  }
}
