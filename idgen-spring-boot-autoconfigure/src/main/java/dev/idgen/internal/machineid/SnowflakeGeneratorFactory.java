package dev.idgen.internal.machineid;

import dev.idgen.autoconfigure.properties.LeaseProperties;
import dev.idgen.autoconfigure.properties.MachineIdProperties;
import dev.idgen.autoconfigure.properties.StoreType;
import dev.idgen.internal.beans.BeanLookup;
import dev.idgen.lease.LeaseStore;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.snowflake.SnowflakeLayout;
import dev.idgen.store.internal.Namespaces;
import dev.idgen.store.jdbc.internal.SqlOptions;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.core.env.Environment;

/**
 * Builds the application's Snowflake generator. Settings that can be checked without a store are
 * checked on construction; the store is not touched until something needs the generator.
 */
public final class SnowflakeGeneratorFactory implements SmartInitializingSingleton {
  private final MachineIdProperties machineId;
  private final SnowflakeLayout layout;
  private final StoreContext context;
  private final MachineIdChooser chooser;
  private final Queue<Runnable> postponed = new ConcurrentLinkedQueue<>();
  private volatile boolean started;
  private volatile @Nullable MachineIdChoice choice;

  public SnowflakeGeneratorFactory(
      MachineIdProperties machineId,
      LeaseProperties lease,
      SqlOptions sql,
      SnowflakeLayout layout,
      BeanLookup beans,
      Environment environment) {
    this.machineId = machineId;
    this.layout = layout;
    this.context =
        new StoreContext(Namespaces.normalize(lease.namespace()), lease, sql, beans, environment);
    this.chooser = new MachineIdChooser(machineId, maxMachineId(), environment);
  }

  /** Completes a builder that has the clock's settings, and builds the generator. */
  public SnowflakeGenerator build(SnowflakeGenerator.Builder builder) {
    configure(builder);
    MachineIdChoice chosen = chooser.choose(context, context.openStore());
    chosen.log();
    choice = chosen;
    if (isPinnedToOrdinal()) {
      builder.sequenceSalt(holder());
    }
    Optional<FleetCheck> check = checked(context, chosen.store(), chosen.pinnedId());
    SnowflakeGenerator generator = chosen.applyTo(builder).build();
    try {
      check.ifPresent(FleetCheck::afterClaim);
    } catch (RuntimeException e) {
      generator.close();
      throw e;
    }
    return generator;
  }

  /**
   * Completes the builder of a further generator, which leases from the application's store. The
   * store's client is closed after the bean named {@code owner}.
   */
  public SnowflakeGenerator.Builder prepare(
      SnowflakeGenerator.Builder builder, String namespace, String owner) {
    configure(builder);
    StoreContext own = context.forBean(owner).withNamespace(Namespaces.normalize(namespace));
    StoreChoice store = own.openStore();
    checked(own, store, Optional.empty());
    Optional.ofNullable(store.store()).ifPresent(builder::store);
    return builder;
  }

  /** Makes the checks that had to wait for a migration, before the application serves. */
  @Override
  public void afterSingletonsInstantiated() {
    started = true;
    while (!postponed.isEmpty()) {
      postponed.remove().run();
    }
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
    builder.layout(layout).leaseDuration(context.settings().duration()).holder(holder());
    Optional.ofNullable(machineId.datacenter()).ifPresent(builder::datacenter);
    leaseRange().ifPresent(range -> builder.leaseRange(range.lowest(), range.highest()));
  }

  /** Makes the check before a claim. A file is not shared with other hosts, and gets none. */
  private Optional<FleetCheck> checked(
      StoreContext where, StoreChoice choice, Optional<Integer> pinned) {
    LeaseStore store = choice.store();
    if (store == null || store.name().equals(StoreType.FILE.toString())) {
      return Optional.empty();
    }
    FleetCheck check = new FleetCheck(where, store, choice.database(), nodeIds(pinned));
    try {
      check.beforeClaim(started ? Runnable::run : postponed::add);
    } catch (RuntimeException e) {
      store.disconnect();
      throw e;
    }
    return Optional.of(check);
  }

  private String holder() {
    String podName = chooser.podName();
    return context.holderPrefix()
        + (podName.isEmpty() ? "pid:" + ProcessHandle.current().pid() : podName);
  }

  private Optional<IdRange> leaseRange() {
    return IdRange.parse(context.settings().range(), maxMachineId());
  }

  /** Returns the node IDs that a generator may take, which have the datacenter on top. */
  private IdRange nodeIds(Optional<Integer> pinned) {
    Optional<IdRange> limited = pinned.map(id -> new IdRange(id, id)).or(this::leaseRange);
    Integer datacenter = machineId.datacenter();
    return datacenter == null
        ? limited.orElse(new IdRange(0, Integer.MAX_VALUE))
        : limited.orElse(new IdRange(0, maxMachineId())).plus(datacenter * (maxMachineId() + 1));
  }

  private int maxMachineId() {
    return (1 << layout.bits(SnowflakeLayout.Role.MACHINE)) - 1;
  }
}
