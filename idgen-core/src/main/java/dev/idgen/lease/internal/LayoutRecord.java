package dev.idgen.lease.internal;

import dev.idgen.IdUnavailableException;
import dev.idgen.internal.Messages;
import dev.idgen.lease.LeaseStore;

/** The layout on which all holders of a namespace agree. The first of them writes it. */
final class LayoutRecord {
  static final String KEY = "layout";

  private LayoutRecord() {}

  static String text(String fingerprint) {
    return "v=1 " + fingerprint;
  }

  /**
   * Writes the layout if the store has none.
   *
   * @throws IdUnavailableException with no cause, if the store has another
   */
  static void check(LeaseStore store, String fingerprint) throws Exception {
    String ours = text(fingerprint);
    String theirs = store.read(KEY);
    if (theirs == null) {
      theirs = store.compareAndSet(KEY, null, ours) ? ours : store.read(KEY);
    }
    if (theirs == null) {
      throw new RejectedWriteException(KEY);
    }
    if (!theirs.equals(ours)) {
      throw new IdUnavailableException(
          "This namespace of the %s store has the layout %s, but this process has %s. The IDs of two layouts can collide."
              .formatted(store.name(), Messages.quote(theirs), Messages.quote(ours)),
          "Use the stored layout; or, if the IDs never meet, another idgen.lease.namespace; or"
              + " follow 'Changing the layout' in the manual.");
    }
  }
}
