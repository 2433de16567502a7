package dev.idgen.series;

import dev.idgen.IdConfigurationException;
import java.util.List;

/**
 * The number series of an application. It is a bean under Spring Boot, and other programs get one
 * from {@code JdbcSeries}. It is thread-safe.
 *
 * @since 0.3.0
 */
public interface SeriesCatalog extends AutoCloseable {

  /**
   * Returns a series, in the default scope and for today's date. Letter case, hyphens and
   * underscores in the name are ignored.
   *
   * @throws IdConfigurationException if there is no such series
   */
  Series named(String name);

  /** Returns every series, by name. */
  List<Series> all();

  /**
   * Takes one number for each of this catalog's views, and returns them in the same order. It locks
   * the counters in a fixed order, so two transactions that each call it once cannot deadlock.
   */
  List<String> nextOfEach(List<Series> views);

  /** Closes the connections that the catalog has opened for itself. */
  @Override
  void close();
}
