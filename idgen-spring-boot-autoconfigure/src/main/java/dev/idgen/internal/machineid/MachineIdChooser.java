package dev.idgen.internal.machineid;

import dev.idgen.IdConfigurationException;
import dev.idgen.autoconfigure.properties.MachineIdProperties;
import dev.idgen.autoconfigure.properties.MachineIdProperties.Source;
import dev.idgen.internal.Messages;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.cloud.CloudPlatform;
import org.springframework.core.env.Environment;
import org.springframework.util.StringUtils;

/** Decides between a fixed machine ID, a StatefulSet ordinal and a lease. */
final class MachineIdChooser {
  private final MachineIdProperties settings;
  private final Environment environment;
  private final int maxMachineId;
  private final Source source;
  private final @Nullable Integer fixedId;

  /** Checks what can be checked without a store. */
  MachineIdChooser(MachineIdProperties settings, int maxMachineId, Environment environment) {
    this.settings = settings;
    this.environment = environment;
    this.maxMachineId = maxMachineId;
    this.source = settings.source();
    this.fixedId = source == Source.AUTO || source == Source.FIXED ? settings.value() : null;
    if (fixedId != null) {
      Messages.checkRange(
          "idgen.machine-id.value",
          fixedId,
          0,
          maxMachineId,
          "Use a machine ID that fits, or raise idgen.snowflake.machine-bits.");
    } else if (source == Source.FIXED) {
      throw new IdConfigurationException(
          "idgen.machine-id.source is fixed, but no machine ID is given.",
          "Set idgen.machine-id.value to a number from 0 to " + maxMachineId + ".");
    }
  }

  Optional<Integer> fixedId() {
    return Optional.ofNullable(fixedId);
  }

  String podName() {
    return Stream.of(
            settings.podName(),
            environment.getProperty("POD_NAME"),
            environment.getProperty("HOSTNAME"))
        .filter(StringUtils::hasText)
        .findFirst()
        .orElse("");
  }

  MachineIdChoice choose(StoreContext context, StoreChoice store) {
    if (fixedId != null) {
      return new MachineIdChoice(
          Source.FIXED, fixedId, fixedId + ", fixed by idgen.machine-id.value", store);
    }
    Ordinal ordinal = source == Source.LEASE ? null : findOrdinal(context);
    if (ordinal != null
        && (source == Source.STATEFULSET || (ordinal.confirmed() && store.store() == null))) {
      return pinnedTo(ordinal, store);
    }
    if (source == Source.STATEFULSET) {
      throw new IdConfigurationException(
          "idgen.machine-id.source is statefulset, but POD_INDEX is not set, and "
              + Messages.quote(podName())
              + " is not a StatefulSet's pod.",
          "Pass POD_NAME and POD_INDEX through the downward API, or use"
              + " idgen.machine-id.source=lease.");
    }
    return leased(ordinal, store);
  }

  private MachineIdChoice pinnedTo(Ordinal ordinal, StoreChoice store) {
    long machineId = ordinal.value() + settings.offset();
    Messages.checkRange(
        "The machine ID, from ordinal "
            + ordinal.value()
            + " and offset "
            + settings.offset()
            + ",",
        machineId,
        0,
        maxMachineId,
        "Lower idgen.machine-id.offset, or raise idgen.snowflake.machine-bits.");
    return new MachineIdChoice(
        Source.STATEFULSET,
        (int) machineId,
        machineId + ", pinned to the StatefulSet ordinal from " + ordinal.origin(),
        store);
  }

  private MachineIdChoice leased(@Nullable Ordinal ordinal, StoreChoice store) {
    if (store.store() == null) {
      throw new IdConfigurationException(
          "A machine ID must be leased, but there is no store: " + store.reason() + ".",
          "Connect the application to its database or to Redis; set idgen.lease.store=kubernetes,"
              + " zookeeper or etcd; pass POD_INDEX in a StatefulSet; or set"
              + " idgen.machine-id.value. If all processes run on one host and share its disk, as"
              + " on a laptop, set idgen.lease.store=file.");
    }
    if (ordinal == null || ordinal.value() + settings.offset() > maxMachineId) {
      String reason =
          source == Source.LEASE
              ? "set by idgen.machine-id.source"
              : "there is no fixed value and no ordinal that fits";
      return new MachineIdChoice(Source.LEASE, null, "leased, as " + reason, store);
    }
    int preferred = (int) ordinal.value() + settings.offset();
    return new MachineIdChoice(
        Source.LEASE,
        preferred,
        "leased, preferring " + preferred + " for the ordinal from " + ordinal.origin(),
        store);
  }

  private @Nullable Ordinal findOrdinal(StoreContext context) {
    boolean isPod =
        source == Source.STATEFULSET
            || CloudPlatform.KUBERNETES.isActive(environment)
            || environment.containsProperty("POD_NAME")
            || settings.podName() != null;
    return Ordinal.find(
            environment.getProperty("POD_INDEX"),
            isPod ? podName() : "",
            name -> KubernetesStoreProvider.isInStatefulSet(context, name))
        .orElse(null);
  }
}
