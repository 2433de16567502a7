package dev.idgen.snowflake;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdUnavailableException;
import dev.idgen.TimeSource;
import dev.idgen.internal.Messages;
import dev.idgen.lease.LeaseStore;
import dev.idgen.lease.internal.Listing;
import dev.idgen.lease.internal.StoreLookups;
import dev.idgen.snowflake.SnowflakeLayout.Role;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Who holds which machine ID in one namespace of a lease store, at one moment.
 *
 * <pre>{@code
 * for (Fleet.Holder holder : Fleet.read(store, SnowflakeLayout.DEFAULT).holders()) {
 *   System.out.println(holder.machineId() + " " + holder.holder());
 * }
 * }</pre>
 *
 * @param holders those whose lease or reservation has not ended, by datacenter and machine ID. A
 *     process that crashed is listed until then.
 * @param free how many machine IDs a new lease could take. A pinned one whose process crashed is
 *     neither listed nor free.
 */
public record Fleet(List<Holder> holders, int free) {
  private static final Duration READ_WAIT = Duration.ofSeconds(20);

  /** How a process holds its machine ID. */
  public enum State {
    /** The store chose it. */
    LEASED,
    /** The process's configuration chose it. */
    PINNED
  }

  /**
   * A process that holds a machine ID.
   *
   * @param machineId its machine ID
   * @param datacenter its datacenter, or 0 if the layout has none
   * @param holder its name, as set by {@link SnowflakeGenerator.Builder#holder}
   * @param state whether the machine ID is leased or pinned
   * @param since the earliest time that its IDs can have
   * @param until when its lease or reservation ends, unless it is renewed
   */
  public record Holder(
      int machineId, int datacenter, String holder, State state, Instant since, Instant until) {}

  /** Copies the list. */
  public Fleet {
    holders = List.copyOf(holders);
  }

  /**
   * Reads the fleet with one list of the store, and takes no lease. It counts the free machine IDs
   * of the whole layout. {@link SnowflakeGenerator#fleet} counts those of one lease range. It then
   * disconnects the store, which connects again at its next use.
   *
   * @throws IdConfigurationException if the store's holders use another layout
   * @throws IdUnavailableException if the store fails, or does not respond within 20 seconds
   */
  public static Fleet read(LeaseStore store, SnowflakeLayout layout) {
    try (StoreLookups lookups = new StoreLookups(store, TimeSource.system())) {
      int nodeIds = 1 << (layout.bits(Role.DATACENTER) + layout.bits(Role.MACHINE));
      return of(lookups.list(READ_WAIT), layout, 0, nodeIds - 1);
    } finally {
      store.disconnect();
    }
  }

  static Fleet of(Listing listing, SnowflakeLayout layout, int lowestNodeId, int highestNodeId) {
    String fingerprint = layout.bits.fingerprint();
    String other = listing.layoutOtherThan(fingerprint);
    if (other != null) {
      throw new IdConfigurationException(
          "The lease store has the layout "
              + Messages.quote(other)
              + ", but "
              + Messages.quote(fingerprint)
              + " was given.",
          "Pass the layout that the fleet uses.");
    }
    int machineBits = layout.bits(Role.MACHINE);
    return new Fleet(
        listing.holders().stream()
            .map(
                live ->
                    new Holder(
                        live.nodeId() & ((1 << machineBits) - 1),
                        live.nodeId() >> machineBits,
                        live.holder(),
                        live.pinned() ? State.PINNED : State.LEASED,
                        Instant.ofEpochMilli(live.sinceMillis()),
                        Instant.ofEpochMilli(live.untilMillis())))
            .toList(),
        listing.free(lowestNodeId, highestNodeId));
  }
}
