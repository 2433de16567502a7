package dev.idgen.series.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.idgen.IdConfigurationException;
import dev.idgen.series.SeriesDefinition.Reset;
import dev.idgen.series.internal.Part.Kind;
import java.time.LocalDate;
import java.time.MonthDay;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * How a series turns a date into a period, and a counter's value into a number. The periods, the
 * codes and the check character are stored formats.
 */
final class Numbering {
  private static final long MAX_NUMBER = 999_999_999_999_999_999L;
  private static final MonthDay NEW_YEAR = MonthDay.of(1, 1);

  final String series;
  final String pattern;
  final List<Part> parts;
  final Reset reset;
  final @Nullable MonthDay fiscalYearStart;

  Numbering(
      String series, String pattern, @Nullable Reset reset, @Nullable MonthDay fiscalYearStart) {
    this.series = series;
    this.pattern = pattern;
    this.parts = PatternParser.parse(series, pattern);
    this.reset = requireNonNullElseGet(reset, this::finestDateField);
    this.fiscalYearStart = fiscalYearStart;
  }

  private Reset finestDateField() {
    if (has(Kind.DAY)) {
      return Reset.DAILY;
    }
    if (has(Kind.MONTH)) {
      return Reset.MONTHLY;
    }
    return hasDate() ? Reset.YEARLY : Reset.NEVER;
  }

  boolean has(Kind kind) {
    return parts.stream().anyMatch(part -> part.kind() == kind);
  }

  boolean hasDate() {
    return parts.stream().anyMatch(Part::isDate);
  }

  /** Returns the highest value that a counter may reach. */
  long capacity() {
    int width = codeWidth();
    return width == 0 ? MAX_NUMBER : Math.min(1L << (5 * width), MAX_NUMBER);
  }

  Alphabet alphabetOf(Part field) {
    return field.kind() == Kind.CODE || (field.kind() == Kind.CHECK && has(Kind.CODE))
        ? Alphabet.CROCKFORD
        : Alphabet.DECIMAL;
  }

  String periodOf(LocalDate date) {
    return switch (reset) {
      case NEVER -> "all";
      case YEARLY ->
          fiscalYearStart == null ? Integer.toString(date.getYear()) : "FY" + fiscalYearOf(date);
      case MONTHLY -> date.toString().substring(0, 7);
      case DAILY -> date.toString();
    };
  }

  /** Returns the pattern's date fields, and throws for a year that they cannot tell from others. */
  String dateFieldsOf(LocalDate date) {
    StringBuilder fields = new StringBuilder();
    for (Part part : parts) {
      if (part.isDate()) {
        fields.append(write(part, date));
      }
    }
    return fields.toString();
  }

  /** Returns the text of the counter's field, for each value of a counter. */
  LongFunction<String> counterFields(byte[] key, String scope, String period) {
    if (codeWidth() == 0) {
      return parts.stream().filter(part -> part.kind() == Kind.COUNTER).findAny().orElseThrow()
          ::padded;
    }
    byte[] tweak = (period + ":" + scope).getBytes(UTF_8);
    Ff1 permutation = new Ff1(key, tweak, Alphabet.CROCKFORD.characters, codeWidth());
    return value -> permutation.encrypt(value - 1);
  }

  String number(String scope, LocalDate date, String counterField) {
    return assemble(scope, part -> part.isDate() ? write(part, date) : counterField);
  }

  /** Joins the literals, the scope and the given fields, and computes the check character. */
  String assemble(String scope, Function<Part, String> fields) {
    StringBuilder number = new StringBuilder();
    StringBuilder covered = new StringBuilder();
    for (Part part : parts) {
      if (part.isText()) {
        number.append(part.textIn(scope));
      } else if (part.kind() == Kind.CHECK) {
        number.append(alphabetOf(part).checkOf(covered));
      } else {
        String field = fields.apply(part);
        number.append(field);
        covered.append(field);
      }
    }
    return number.toString();
  }

  private String write(Part field, LocalDate date) {
    return switch (field.kind()) {
      case DAY -> field.padded(date.getDayOfMonth());
      case MONTH -> field.padded(date.getMonthValue());
      case FISCAL_START -> year(field, fiscalYearOf(date), date);
      case FISCAL_END ->
          year(field, fiscalYearOf(date) + (NEW_YEAR.equals(fiscalYearStart) ? 0 : 1), date);
      default -> year(field, date.getYear(), date);
    };
  }

  private String year(Part field, int year, LocalDate date) {
    boolean whole = field.width() == 4;
    int first = whole ? 1000 : 2000;
    int last = whole ? 9999 : 2099;
    if (year < first || year > last) {
      throw new IdConfigurationException(
          "The date is %s, but the series '%s' can show only the years %d to %d."
              .formatted(date, series, first, last),
          "Check the document's date.");
    }
    return field.padded(whole ? year : year - first);
  }

  /** Returns the calendar year in which a date's fiscal year begins. */
  private int fiscalYearOf(LocalDate date) {
    return date.getYear() - (MonthDay.from(date).isBefore(requireNonNull(fiscalYearStart)) ? 1 : 0);
  }

  private int codeWidth() {
    return parts.stream().filter(part -> part.kind() == Kind.CODE).mapToInt(Part::width).sum();
  }
}
