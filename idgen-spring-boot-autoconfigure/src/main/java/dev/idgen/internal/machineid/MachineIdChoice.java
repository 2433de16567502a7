package dev.idgen.internal.machineid;

import dev.idgen.autoconfigure.properties.MachineIdProperties;
import dev.idgen.snowflake.SnowflakeGenerator;
import java.util.Optional;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/**
 * Which machine ID an application uses, and from which store.
 *
 * @param source {@code FIXED}, {@code STATEFULSET} or {@code LEASE}
 * @param machineId the pinned machine ID, or the one that a lease prefers, if any
 * @param reason why, for the log
 */
record MachineIdChoice(
    MachineIdProperties.Source source,
    @Nullable Integer machineId,
    String reason,
    StoreChoice store) {
  private static final Log LOG = LogFactory.getLog(MachineIdChoice.class);

  SnowflakeGenerator.Builder applyTo(SnowflakeGenerator.Builder builder) {
    Optional.ofNullable(store.store()).ifPresent(builder::store);
    if (machineId == null) {
      return builder;
    }
    return source == MachineIdProperties.Source.LEASE
        ? builder.preferredMachineId(machineId)
        : builder.machineId(machineId);
  }

  Optional<Integer> pinnedId() {
    return Optional.ofNullable(machineId).filter(id -> source != MachineIdProperties.Source.LEASE);
  }

  void log() {
    LOG.info("Machine ID: " + reason + "; store: " + store.describe());
  }
}
