package dev.idgen.snowflake;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A Snowflake generator's state at one moment. The counts run from its creation. */
public sealed interface SnowflakeStatus permits Snapshot {

  /** Returns the machine ID, or null while the generator holds none. */
  @Nullable Integer machineId();

  /** Returns the datacenter that goes with the machine ID, or 0 if the layout has none. */
  int datacenter();

  /** Returns whether the machine ID is leased rather than pinned. */
  boolean leased();

  /** Returns the store's name, or null if there is no store. */
  @Nullable String store();

  /** Returns when the lease ends unless it is renewed, or null if there is no lease. */
  @Nullable Instant leaseEnd();

  /** Returns the latest time that the generator has accepted from the clock. */
  Instant time();

  /** Returns how far the clock is behind the times in new IDs, beyond the run-ahead. */
  Duration clockLag();

  /** Returns why a call would fail now, with the remedy, or null if it would succeed. */
  @Nullable String error();

  /** Returns what needs attention before calls fail, or null. */
  @Nullable String warning();

  /** Returns how many IDs were generated. */
  long idsMade();

  /** Returns the number of clock rollbacks. */
  long clockRollbacks();

  /** Returns how many calls waited on a full sequence. */
  long sequenceWaits();

  /**
   * Returns how many attempts to claim, check or renew in the store failed. A call that is slow
   * counts once for every two seconds.
   */
  long leaseFailures();

  /**
   * Returns how often the store lost this generator's lease record, or went back to an older one.
   */
  long lostRecords();
}
