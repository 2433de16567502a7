package dev.idgen.autoconfigure;

import static java.util.Comparator.comparing;

import dev.idgen.autoconfigure.properties.SeriesSettings;
import dev.idgen.series.internal.SeriesStore;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The {@code idgen.series.*} properties.
 *
 * @param series Number series, by name.
 */
@ConfigurationProperties("idgen")
record SeriesProperties(@DefaultValue Map<String, SeriesSettings> series) {

  /**
   * Returns each series once. Spring Boot binds {@code credit-notes} a second time, with the same
   * values, if an environment variable sets one of them for {@code CREDITNOTES}.
   */
  Map<String, SeriesSettings> distinct() {
    Map<String, SeriesSettings> distinct = new TreeMap<>(comparing(SeriesStore::keyOf));
    new TreeMap<>(series).forEach(distinct::putIfAbsent);
    return distinct;
  }
}
