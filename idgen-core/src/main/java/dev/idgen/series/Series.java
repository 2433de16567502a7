package dev.idgen.series;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdUnavailableException;
import dev.idgen.InvalidIdException;
import java.sql.Connection;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;

/**
 * An immutable, thread-safe view of a number series. Its scope and its date select one counter.
 *
 * <pre>{@code
 * String number = catalog.named("invoices").in(tenant).on(issueDate).next();
 * }</pre>
 *
 * <p>A gapless series advances its counter in the caller's transaction, which holds the counter's
 * lock until it ends. After a lock timeout, a deadlock or a serialization failure, roll back and
 * run the transaction again. These throw an {@link IdUnavailableException} whose cause is a {@link
 * java.sql.SQLTransientException}; in a Spring transaction, a {@code CannotAcquireLockException}.
 *
 * @since 0.3.0
 */
public interface Series {

  /** The greatest length of a scope, in Unicode code points. */
  int MAX_SCOPE_LENGTH = 255;

  /** Returns the settings of the series. */
  SeriesDefinition definition();

  /**
   * Returns a view with counters of its own, such as a tenant's. Scopes are compared exactly, and
   * the empty one is the default. Under Spring Boot, one of the application's public IDs stands for
   * its number, so a new key keeps its counters.
   *
   * @throws IdConfigurationException if the scope is too long, or has half of a surrogate pair
   */
  Series in(String scope);

  /** Returns a view for a document of the given date. The default is today in the series' zone. */
  Series on(LocalDate date);

  /** Returns a view for the date that an instant has in the series' zone. */
  Series at(Instant instant);

  /**
   * Returns a view that takes gapless numbers in the transaction of a connection, for code whose
   * transactions Spring does not manage. It never commits or closes the connection.
   */
  Series using(Connection transaction);

  /**
   * Takes the next number.
   *
   * @throws IdConfigurationException if the series is gapless and there is no transaction that can
   *     write, or if the pattern has {@code {scope}} and the view has none
   * @throws IdUnavailableException if the database fails, or the counter has no number left
   */
  default String next() {
    return next(1).get(0);
  }

  /**
   * Takes from 0 to 1,000,000 consecutive numbers at once, and otherwise acts as {@link #next()}.
   */
  List<String> next(int count);

  /** Returns the next number without taking it or waiting for a lock. Another caller may get it. */
  String peek();

  /**
   * Raises this view's counter so that its next number is at least {@code first}. It never lowers
   * the counter, so it can run at every start. It needs no transaction, but a gapless series joins
   * the one that there is.
   */
  void startAt(long first);

  /**
   * Returns a number as it was issued, given the way a person typed it: in either letter case, with
   * or without spaces and hyphens, and with O for 0 and I or L for 1 outside the pattern's literal
   * text. It does not use the database, so the number may never have been issued.
   *
   * @throws InvalidIdException if the text does not fit the pattern or its check character
   * @throws IdConfigurationException if the pattern has {@code {scope}} and the view has none
   */
  String normalize(String typed);
}
