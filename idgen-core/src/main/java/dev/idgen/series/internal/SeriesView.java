package dev.idgen.series.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdUnavailableException;
import dev.idgen.internal.Messages;
import dev.idgen.series.Series;
import dev.idgen.series.SeriesDefinition;
import dev.idgen.series.internal.Part.Kind;
import dev.idgen.series.internal.SeriesStore.Counter;
import java.sql.Connection;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A series with a scope, a date and a source of transactions. Whatever can refuse a call does so
 * before the counter moves, so a caller who catches the exception and commits leaves no gap.
 */
final class SeriesView implements Series {
  private static final int MAX_COUNT = 1_000_000;

  private enum Access {
    READ,
    RAISE,
    TAKE
  }

  private final Catalog catalog;
  private final StoredSeries series;
  private final String scope;
  private final @Nullable LocalDate date;
  private final Transactions transactions;

  SeriesView(
      Catalog catalog,
      StoredSeries series,
      String scope,
      @Nullable LocalDate date,
      Transactions transactions) {
    this.catalog = catalog;
    this.series = series;
    this.scope = scope;
    this.date = date;
    this.transactions = transactions;
  }

  @Override
  public SeriesDefinition definition() {
    return series.definition;
  }

  @Override
  public Series in(String scope) {
    requireNonNull(scope, "scope");
    if (scope.codePointCount(0, scope.length()) > MAX_SCOPE_LENGTH) {
      throw refusal(
          "got a scope of %d characters, but the limit is %d"
              .formatted(scope.codePointCount(0, scope.length()), MAX_SCOPE_LENGTH),
          "Use a short and lasting key, such as the tenant's ID.");
    }
    if (!UTF_8.newEncoder().canEncode(scope)) {
      throw refusal(
          "got the scope " + Messages.quote(scope) + ", which has half of a surrogate pair",
          "Cut text only between whole characters.");
    }
    // A public ID's text changes with the key. Its number lasts, and is what its column holds.
    OptionalLong hidden = catalog.numberOf(scope);
    if (hidden.isPresent() && series.numbering.has(Kind.SCOPE)) {
      throw refusal(
          "got a public ID as its scope, whose hidden number {scope} would print",
          "Remove {scope} from the pattern, or use another scope, such as a short name.");
    }
    String lasting = hidden.isPresent() ? Long.toString(hidden.getAsLong()) : scope;
    return new SeriesView(catalog, series, lasting, date, transactions);
  }

  @Override
  public Series on(LocalDate date) {
    return new SeriesView(catalog, series, scope, requireNonNull(date, "date"), transactions);
  }

  @Override
  public Series at(Instant instant) {
    return on(dateOf(instant));
  }

  @Override
  public Series using(Connection transaction) {
    return new SeriesView(
        catalog, series, scope, date, Transactions.of(requireNonNull(transaction, "transaction")));
  }

  @Override
  public List<String> next(int count) {
    return take(Collections.nCopies(checkedCount(count), dateOr(catalog.now())));
  }

  /** Takes a number for each of some dates of one period. */
  List<String> take(List<LocalDate> dates) {
    int count = checkedCount(dates.size());
    if (count == 0) {
      return List.of();
    }
    Counter counter = counterOn(dates.get(0));
    LongFunction<String> fields = fieldsOf(counter);
    long beganNanos = System.nanoTime();
    OptionalLong last;
    try {
      last =
          run(
              Access.TAKE,
              transaction ->
                  series.store.advance(counter, count, series.numbering.capacity(), transaction));
    } finally {
      catalog.waited(series, System.nanoTime() - beganNanos);
    }
    long value = last.orElseThrow(() -> exhausted(counter)) - count;
    List<String> numbers = new ArrayList<>(count);
    for (LocalDate each : dates) {
      numbers.add(series.numbering.number(scope, each, fields.apply(++value)));
    }
    return Collections.unmodifiableList(numbers);
  }

  @Override
  public String peek() {
    LocalDate day = dateOr(catalog.now());
    Counter counter = counterOn(day);
    LongFunction<String> fields = fieldsOf(counter);
    long last = run(Access.READ, transaction -> series.store.read(counter, transaction));
    if (last >= series.numbering.capacity()) {
      throw exhausted(counter);
    }
    return series.numbering.number(scope, day, fields.apply(last + 1));
  }

  @Override
  public void startAt(long first) {
    Messages.checkRange(
        "The start of the series '" + definition().name() + "'",
        first,
        1,
        series.numbering.capacity(),
        "Pass the counter's next value, which is one above the last that was issued.");
    Counter counter = counterOn(dateOr(catalog.now()));
    series.open();
    run(
        Access.RAISE,
        transaction -> {
          series.store.raise(counter, first - 1, transaction);
          return true;
        });
  }

  @Override
  public String normalize(String typed) {
    requireScope();
    return TypedNumber.normalize(series.numbering, scope, typed);
  }

  LocalDate dateOr(Instant now) {
    return date == null ? dateOf(now) : date;
  }

  /** Returns a date's counter, or throws if this view cannot write a number for that date. */
  Counter counterOn(LocalDate day) {
    requireScope();
    series.numbering.dateFieldsOf(day);
    return new Counter(series.definition, scope, series.numbering.periodOf(day));
  }

  private LongFunction<String> fieldsOf(Counter counter) {
    return series.numbering.counterFields(series.open(), scope, counter.period());
  }

  /** Only a pattern without a date has no zone. */
  private LocalDate dateOf(Instant instant) {
    return LocalDate.ofInstant(instant, requireNonNullElse(definition().zone(), ZoneOffset.UTC));
  }

  private <T> T run(Access access, Function<@Nullable Connection, T> work) {
    return transactions.join(
        current -> {
          if (!definition().gapless()) {
            return work.apply(null);
          }
          if (current == null && access == Access.TAKE) {
            throw refusal(
                "is gapless, but no transaction is active on its DataSource",
                "Take the number in the transaction that stores it: in a @Transactional method, or"
                    + " through using(connection). Or set gapless to false.");
          }
          if (current != null && current.readOnly() && access != Access.READ) {
            throw refusal(
                "cannot advance in a read-only transaction",
                "Remove readOnly from the outermost @Transactional.");
          }
          return work.apply(current == null ? null : current.connection());
        });
  }

  private int checkedCount(int count) {
    Messages.checkRange(
        "The count of numbers", count, 0, MAX_COUNT, "Take more numbers in several calls.");
    return count;
  }

  private void requireScope() {
    if (scope.isEmpty() && series.numbering.has(Kind.SCOPE)) {
      throw refusal("has {scope} in its pattern, but no scope was given", "Call in(scope) first.");
    }
  }

  private IdUnavailableException exhausted(Counter counter) {
    return new IdUnavailableException(
        "The series '%s' is exhausted: its counter for the scope %s and the period '%s' cannot pass %d."
            .formatted(
                definition().name(),
                Messages.quote(scope),
                counter.period(),
                series.numbering.capacity()),
        "Widen the {code} in its pattern. The counter then continues.");
  }

  private IdConfigurationException refusal(String problem, String remedy) {
    return new IdConfigurationException(
        "The series '" + definition().name() + "' " + problem + ".", remedy);
  }
}
