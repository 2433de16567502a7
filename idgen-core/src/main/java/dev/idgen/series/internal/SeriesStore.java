package dev.idgen.series.internal;

import dev.idgen.series.SeriesDefinition;
import dev.idgen.series.SeriesDefinition.Reset;
import java.sql.Connection;
import java.time.MonthDay;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the counters of series, and each numbering that they have had. A method with a transaction
 * runs in it, and with none commits by itself.
 */
public interface SeriesStore {

  /** A counter, whose value is 0 until it is first used. */
  record Counter(SeriesDefinition series, String scope, String period) {}

  /**
   * Returns the name under which a series is stored. Spring Boot takes {@code credit-notes} and
   * {@code creditNotes} for one name, so a change of spelling must not start new counters.
   */
  static String keyOf(String name) {
    return name.strip().toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
  }

  /** A numbering that a series has had, and the series' key for codes, in hex. */
  record Revision(String pattern, Reset reset, @Nullable MonthDay fiscalYearStart, String key) {}

  /** Returns a series' revisions, oldest first. It is called before any counter is used. */
  List<Revision> revisions(String series);

  /** Commits a revision under a number, from 1, unless another process has taken that number. */
  void append(String series, int number, Revision revision);

  /** Adds to a counter and returns the sum, or changes nothing if that would pass the capacity. */
  OptionalLong advance(Counter counter, int count, long capacity, @Nullable Connection transaction);

  /** Raises a counter to a value, if it is lower. */
  void raise(Counter counter, long value, @Nullable Connection transaction);

  /** Returns a counter's value, without a lock. */
  long read(Counter counter, @Nullable Connection transaction);

  /** Closes the store's own connections. */
  void close();
}
