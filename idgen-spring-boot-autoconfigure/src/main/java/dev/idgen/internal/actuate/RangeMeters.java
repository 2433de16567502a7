package dev.idgen.internal.actuate;

import dev.idgen.range.RangeGenerator;
import dev.idgen.range.RangeGenerators;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.ArrayList;
import java.util.List;
import org.springframework.beans.factory.config.BeanPostProcessor;

/**
 * Each range's meters. Ranges are created on demand, so it watches for their bean rather than
 * creating it. The meters are read when scraped, and cost a call nothing.
 */
public final class RangeMeters implements MeterBinder, BeanPostProcessor {
  private final List<MeterRegistry> registries = new ArrayList<>();
  private final List<RangeGenerators> beans = new ArrayList<>();

  @Override
  public synchronized void bindTo(MeterRegistry registry) {
    registries.add(registry);
    beans.forEach(ranges -> bind(ranges, registry));
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    if (bean instanceof RangeGenerators ranges) {
      synchronized (this) {
        beans.add(ranges);
        registries.forEach(registry -> bind(ranges, registry));
      }
    }
    return bean;
  }

  private static void bind(RangeGenerators ranges, MeterRegistry registry) {
    ranges.onEachRange(
        (name, range) -> {
          Gauge.builder("idgen.range.remaining", range, RangeGenerator::remaining)
              .description("IDs that can be generated without the store")
              .tag("range", name)
              .register(registry);
          FunctionCounter.builder("idgen.range.failures", range, RangeGenerator::fetchFailures)
              .description("Failed attempts to fetch a block")
              .tag("range", name)
              .register(registry);
        });
  }
}
