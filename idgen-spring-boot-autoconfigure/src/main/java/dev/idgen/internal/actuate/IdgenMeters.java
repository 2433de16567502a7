package dev.idgen.internal.actuate;

import dev.idgen.internal.machineid.GeneratorBeans;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.snowflake.SnowflakeStatus;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Instant;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The Snowflake generators' meters. They are read when scraped, and cost a call nothing. */
public final class IdgenMeters implements MeterBinder {
  private final IdgenState state;

  public IdgenMeters(IdgenState state) {
    this.state = state;
  }

  /** Only several generators are told apart by a tag, which then all of them must have. */
  @Override
  public void bindTo(MeterRegistry registry) {
    // This starts the background count, so that the first scrape finds its result.
    state.generators().inUse().forEach(SnowflakeGenerator::freeMachineIds);
    List<String> beans = state.generators().names();
    for (String bean : beans) {
      bind(
          new Meters(
              registry,
              state.generators(),
              bean,
              beans.size() > 1 ? Tags.of("generator", bean) : Tags.empty()));
    }
  }

  private static void bind(Meters meters) {
    meters.gauge(
        "idgen.lease.free",
        null,
        "Machine IDs that a new lease could take",
        generator ->
            generator.freeMachineIds().stream().asDoubleStream().findAny().orElse(Double.NaN));
    meters.counter(
        "idgen.lease.lost",
        "Times that the store lost this node's lease record",
        SnowflakeStatus::lostRecords);
    meters.counter("idgen.ids", "Snowflake IDs generated", SnowflakeStatus::idsMade);
    meters.counter(
        "idgen.lease.failures",
        "Failed attempts to claim, check or renew the machine ID",
        SnowflakeStatus::leaseFailures);
    meters.counter("idgen.clock.rollbacks", "Clock rollbacks", SnowflakeStatus::clockRollbacks);
    meters.counter(
        "idgen.sequence.waits",
        "Calls that waited because the sequence was exhausted",
        SnowflakeStatus::sequenceWaits);
    meters.gauge(
        "idgen.available",
        null,
        "1 while IDs can be generated, else 0",
        generator -> generator.status().error() == null ? 1 : 0);
    meters.gauge(
        "idgen.lease.remaining",
        "seconds",
        "Time left on the lease",
        generator -> secondsTo(generator.status().leaseEnd(), generator));
    meters.gauge(
        "idgen.clock.lag",
        "seconds",
        "How far the clock is behind new IDs",
        generator -> generator.status().clockLag().toMillis() / 1e3);
    meters.gauge(
        "idgen.layout.remaining",
        "seconds",
        "Time until the layout is exhausted",
        generator -> secondsTo(generator.layout().end(), generator));
  }

  private static double secondsTo(@Nullable Instant end, SnowflakeGenerator generator) {
    return end == null
        ? Double.NaN
        : Math.max(0, end.toEpochMilli() - generator.status().time().toEpochMilli()) / 1e3;
  }

  /** Registers the meters of one generator bean, which may not have been created yet. */
  private record Meters(MeterRegistry registry, GeneratorBeans generators, String bean, Tags tags) {
    void counter(String name, String description, ToDoubleFunction<SnowflakeStatus> value) {
      FunctionCounter.builder(
              name,
              generators,
              all ->
                  all.existing(bean)
                      .map(SnowflakeGenerator::status)
                      .map(value::applyAsDouble)
                      .orElse(0.0))
          .description(description)
          .tags(tags)
          .register(registry);
    }

    void gauge(
        String name,
        @Nullable String unit,
        String description,
        ToDoubleFunction<SnowflakeGenerator> value) {
      Gauge.builder(
              name,
              generators,
              all -> all.existing(bean).map(value::applyAsDouble).orElse(Double.NaN))
          .baseUnit(unit)
          .description(description)
          .tags(tags)
          .register(registry);
    }
  }
}
