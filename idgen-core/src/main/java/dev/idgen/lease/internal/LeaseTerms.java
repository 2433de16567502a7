package dev.idgen.lease.internal;

import org.jspecify.annotations.Nullable;

/**
 * What a process asks of a store.
 *
 * @param layout the layout's fingerprint, on which all holders must agree
 * @param pinned whether only the one node ID {@code lowest} will do
 * @param lowest the lowest node ID that may be taken
 * @param highest the highest node ID that may be taken
 * @param preferred the node ID to try first
 * @param durationMillis the longest window
 * @param tickMillis the layout's tick, rounded down
 * @param holder the process's name, for operators
 */
public record LeaseTerms(
    String layout,
    boolean pinned,
    int lowest,
    int highest,
    @Nullable Integer preferred,
    long durationMillis,
    long tickMillis,
    String holder) {

  private static final int MAX_HOLDER = 100;
  private static final String BACKFILL = "/backfill";

  /** Cuts the holder's name down to what every store and log keeps as plain text. */
  public LeaseTerms {
    holder = asStored(holder);
  }

  static String asStored(String holder) {
    return cut(holder, MAX_HOLDER).replaceAll("[^A-Za-z0-9._@/:-]", "_");
  }

  /** Returns the terms of this process's backfill, which takes a node ID from the given range. */
  public LeaseTerms forBackfill(int lowest, int highest) {
    String name = cut(holder, MAX_HOLDER - BACKFILL.length()) + BACKFILL;
    return new LeaseTerms(layout, false, lowest, highest, null, durationMillis, tickMillis, name);
  }

  private static String cut(String text, int length) {
    return text.substring(0, Math.min(text.length(), length));
  }
}
