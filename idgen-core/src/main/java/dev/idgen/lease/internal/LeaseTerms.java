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

  /** Cuts the holder's name down to what every store and log keeps as plain text. */
  public LeaseTerms {
    holder =
        holder.substring(0, Math.min(holder.length(), 100)).replaceAll("[^A-Za-z0-9._@/:-]", "_");
  }
}
