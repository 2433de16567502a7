package dev.idgen.series.internal;

import static dev.idgen.series.internal.SeriesStore.keyOf;
import static java.util.Comparator.comparing;

import dev.idgen.IdConfigurationException;
import dev.idgen.InvalidIdException;
import dev.idgen.TimeSource;
import dev.idgen.internal.Messages;
import dev.idgen.publicid.PublicIds;
import dev.idgen.series.Series;
import dev.idgen.series.SeriesCatalog;
import dev.idgen.series.internal.SeriesStore.Counter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The series of an application. It keeps nothing for a scope or a period. */
public final class Catalog implements SeriesCatalog {
  /** Every release locks counters in this order, so that two can run side by side. */
  private static final Comparator<Counter> LOCK_ORDER =
      comparing((Counter counter) -> keyOf(counter.series().name()))
          .thenComparing(Counter::scope)
          .thenComparing(Counter::period);

  private static final Pattern PUBLIC_ID = Pattern.compile("(\\w+)_\\p{Alnum}{22}");

  private final Map<String, StoredSeries> byName = new TreeMap<>();
  private final TimeSource time;
  private final ObjLongConsumer<String> waits;
  private final Supplier<@Nullable PublicIds> publicIds;

  /**
   * Creates a catalog.
   *
   * @param waits is told a series' name and the nanoseconds that a call spent on its counter
   * @param publicIds gives the application's keys, if it has any
   */
  public Catalog(
      List<StoredSeries> series,
      TimeSource time,
      ObjLongConsumer<String> waits,
      Supplier<@Nullable PublicIds> publicIds) {
    for (StoredSeries each : series) {
      if (byName.put(keyOf(each.definition.name()), each) != null) {
        throw new IdConfigurationException(
            "Two series have the name '" + each.definition.name() + "'.", "Rename one.");
      }
    }
    this.time = time;
    this.waits = waits;
    this.publicIds = publicIds;
  }

  /** Records every series in its store now, which otherwise happens at its first use. */
  public void open() {
    byName.values().forEach(StoredSeries::open);
  }

  @Override
  public Series named(String name) {
    StoredSeries series = byName.get(keyOf(name));
    if (series == null) {
      throw new IdConfigurationException(
          "There is no series named %s. The series are %s."
              .formatted(
                  Messages.quote(name),
                  all().stream().map(each -> each.definition().name()).toList()),
          "Correct the name, or define the series with idgen.series.<name>.pattern.");
    }
    return new SeriesView(this, series, "", null, series.transactions);
  }

  @Override
  public List<Series> all() {
    return byName.keySet().stream().map(this::named).toList();
  }

  @Override
  public List<String> nextOfEach(List<Series> views) {
    Instant now = now();
    List<SeriesView> own = views.stream().map(SeriesView.class::cast).toList();
    Map<Counter, List<Integer>> positions = new TreeMap<>(LOCK_ORDER);
    for (int i = 0; i < own.size(); i++) {
      SeriesView view = own.get(i);
      positions.computeIfAbsent(view.counterOn(view.dateOr(now)), key -> new ArrayList<>()).add(i);
    }
    String[] numbers = new String[own.size()];
    for (List<Integer> group : positions.values()) {
      List<String> taken =
          own.get(group.get(0)).take(group.stream().map(i -> own.get(i).dateOr(now)).toList());
      for (int i = 0; i < group.size(); i++) {
        numbers[group.get(i)] = taken.get(i);
      }
    }
    return List.of(numbers);
  }

  @Override
  public void close() {
    byName.values().stream().map(series -> series.store).distinct().forEach(SeriesStore::close);
  }

  /** Returns the number of a text that is a public ID under the application's keys. */
  OptionalLong numberOf(String text) {
    Matcher form = PUBLIC_ID.matcher(text);
    PublicIds keys = form.matches() ? publicIds.get() : null;
    try {
      return keys == null
          ? OptionalLong.empty()
          : OptionalLong.of(keys.decode(form.group(1), text));
    } catch (InvalidIdException | IdConfigurationException e) {
      return OptionalLong.empty(); // Another system's ID, or there is no key.
    }
  }

  Instant now() {
    return Instant.ofEpochMilli(time.currentMillis());
  }

  void waited(StoredSeries series, long nanos) {
    waits.accept(series.definition.name(), nanos);
  }
}
