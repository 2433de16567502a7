package dev.idgen.internal.machineid;

import static java.util.Objects.requireNonNullElse;

import dev.idgen.IdConfigurationException;
import dev.idgen.internal.Messages;
import dev.idgen.internal.beans.BeanLookup;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.snowflake.SnowflakeLayout;
import dev.idgen.store.internal.Namespaces;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.util.StringUtils;

/**
 * Builds the application's Snowflake generator. Settings that can be checked without a store are
 * checked on construction; the store is not touched until something needs the generator.
 */
public final class SnowflakeGeneratorFactory {
  private static final Pattern RANGE =
      Pattern.compile("\\s*(\\d{1,9})\\s*(?:[-\u2013]\\s*(\\d{1,9})\\s*)?");

  private final MachineIdProperties machineId;
  private final SnowflakeLayout layout;
  private final StoreContext context;
  private final MachineIdChooser chooser;
  private volatile @Nullable MachineIdChoice choice;

  public SnowflakeGeneratorFactory(
      MachineIdProperties machineId,
      LeaseProperties lease,
      SnowflakeLayout layout,
      BeanLookup beans,
      Environment environment) {
    this.machineId = machineId;
    this.layout = layout;
    this.context =
        new StoreContext(Namespaces.normalize(lease.namespace()), lease, beans, environment);
    this.chooser = new MachineIdChooser(machineId, maxMachineId(), environment);
  }

  /** Completes a builder that has the clock's settings, and builds the generator. */
  public SnowflakeGenerator build(SnowflakeGenerator.Builder builder) {
    configure(builder);
    MachineIdChoice chosen = chooser.choose(context, context.openStore());
    chosen.log();
    choice = chosen;
    return chosen.applyTo(builder).build();
  }

  /** Completes the builder of a further generator, which leases from the application's store. */
  public SnowflakeGenerator.Builder prepare(SnowflakeGenerator.Builder builder, String namespace) {
    configure(builder);
    StoreChoice store = context.withNamespace(Namespaces.normalize(namespace)).openStore();
    Optional.ofNullable(store.store()).ifPresent(builder::store);
    return builder;
  }

  /** Does the same in a test slice. The layout is not known yet, so no store can be shared. */
  public SnowflakeGenerator.Builder prepareForTestSlice(SnowflakeGenerator.Builder builder) {
    configure(builder);
    return builder.machineId(chooser.fixedId().orElse(0));
  }

  /** Returns whether the generator that was built is pinned to a StatefulSet ordinal. */
  public boolean isPinnedToOrdinal() {
    MachineIdChoice chosen = choice;
    return chosen != null && chosen.source() == MachineIdProperties.Source.STATEFULSET;
  }

  /** Does the same in a test slice, which has none of the application's stores. */
  public SnowflakeGenerator buildForTestSlice(SnowflakeGenerator.Builder builder) {
    configure(builder);
    return chooser
        .fixedId()
        .map(builder::machineId)
        .orElseGet(() -> builder.store(FileStoreProvider.forTestSlices(layout)))
        .build();
  }

  private void configure(SnowflakeGenerator.Builder builder) {
    String podName = chooser.podName();
    builder
        .layout(layout)
        .leaseDuration(context.settings().duration())
        .holder(
            context.environment().getProperty("spring.application.name", "app")
                + "@"
                + (podName.isEmpty() ? "pid:" + ProcessHandle.current().pid() : podName));
    Optional.ofNullable(machineId.datacenter()).ifPresent(builder::datacenter);
    String range = context.settings().range();
    if (StringUtils.hasText(range)) {
      Matcher ends = RANGE.matcher(range);
      if (!ends.matches()) {
        throw new IdConfigurationException(
            "idgen.lease.range is " + Messages.quote(range) + ", but must be two numbers as lo-hi.",
            "Set it to a value such as 0-" + maxMachineId() + ".");
      }
      builder.leaseRange(
          Integer.parseInt(ends.group(1)),
          Integer.parseInt(requireNonNullElse(ends.group(2), ends.group(1))));
    }
  }

  private int maxMachineId() {
    return (1 << layout.bits(SnowflakeLayout.Role.MACHINE)) - 1;
  }
}
