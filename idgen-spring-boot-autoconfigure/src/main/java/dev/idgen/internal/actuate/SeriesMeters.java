package dev.idgen.internal.actuate;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.idgen.internal.series.SeriesWaits;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** One timer for each series. A scope is no tag, because there may be any number of them. */
public final class SeriesMeters implements MeterBinder, SeriesWaits {
  private final Map<String, Collection<Timer>> timers = new ConcurrentHashMap<>();

  public SeriesMeters(Collection<String> names) {
    names.forEach(name -> timers.put(name.toLowerCase(Locale.ROOT), new CopyOnWriteArrayList<>()));
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    timers.forEach(
        (name, bound) ->
            bound.add(
                Timer.builder("idgen.series.wait")
                    .description("Time spent advancing a counter, with the wait for its lock")
                    .tag("series", name)
                    .register(registry)));
  }

  @Override
  public void record(String series, long nanos) {
    timers.getOrDefault(series, List.of()).forEach(timer -> timer.record(nanos, NANOSECONDS));
  }
}
