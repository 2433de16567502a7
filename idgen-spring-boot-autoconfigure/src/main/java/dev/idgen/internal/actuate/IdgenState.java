package dev.idgen.internal.actuate;

import static java.util.Objects.requireNonNullElse;

import dev.idgen.internal.machineid.GeneratorBeans;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.snowflake.SnowflakeLayout;
import dev.idgen.snowflake.SnowflakeStatus;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What the actuator shows. Looking never leases a machine ID, and this class calls no store. */
public final class IdgenState {
  private final GeneratorBeans generators;
  private final SnowflakeLayout configuredLayout;
  private final BooleanSupplier pinnedToOrdinal;

  /** Takes the layout of the default generator, and whether an ordinal pins its machine ID. */
  public IdgenState(
      GeneratorBeans generators,
      SnowflakeLayout configuredLayout,
      BooleanSupplier pinnedToOrdinal) {
    this.generators = generators;
    this.configuredLayout = configuredLayout;
    this.pinnedToOrdinal = pinnedToOrdinal;
  }

  GeneratorBeans generators() {
    return generators;
  }

  /** Returns the generator that a bare {@code @SnowflakeId} uses, if something has needed it. */
  Optional<SnowflakeGenerator> main() {
    return generators.names().stream().findFirst().flatMap(generators::existing);
  }

  SnowflakeLayout layout() {
    return main().map(SnowflakeGenerator::layout).orElse(configuredLayout);
  }

  /** Returns whether every generator in use can generate IDs. */
  boolean isAvailable() {
    return generators.inUse().stream().allMatch(generator -> generator.status().error() == null);
  }

  /** Returns the main generator's machine ID and problems, and under "generators" the others'. */
  Map<String, Object> summary() {
    Map<String, Object> summary = new LinkedHashMap<>();
    main()
        .ifPresentOrElse(
            generator -> summary.putAll(summaryOf(generator, pinnedToOrdinal.getAsBoolean())),
            () ->
                summary.put(
                    "note",
                    "No entity or bean uses the default Snowflake generator, so it has no machine"
                        + " ID."));
    Map<String, Object> others = new LinkedHashMap<>();
    generators.names().stream()
        .skip(1)
        .forEach(
            name ->
                generators
                    .existing(name)
                    .ifPresent(generator -> others.put(name, summaryOf(generator, false))));
    if (!others.isEmpty()) {
      summary.put("generators", others);
    }
    return summary;
  }

  private static Map<String, Object> summaryOf(SnowflakeGenerator generator, boolean ordinal) {
    SnowflakeStatus status = generator.status();
    Map<String, Object> summary = new LinkedHashMap<>();
    putIfPresent(summary, "machineId", status.machineId());
    if (generator.layout().bits(SnowflakeLayout.Role.DATACENTER) > 0) {
      summary.put("datacenter", status.datacenter());
    }
    String pinned = ordinal ? "statefulset" : "fixed";
    summary.put("source", status.leased() ? "lease" : pinned);
    summary.put("store", requireNonNullElse(status.store(), "none"));
    putIfPresent(summary, "leaseEnd", status.leaseEnd());
    putIfPresent(summary, "warning", status.warning());
    putIfPresent(summary, "error", status.error());
    return summary;
  }

  /** Omits null, and writes an instant as text, so that every mapper and JMX show the same. */
  static void putIfPresent(Map<String, Object> map, String key, @Nullable Object value) {
    if (value != null) {
      map.put(key, value instanceof Instant ? value.toString() : value);
    }
  }
}
