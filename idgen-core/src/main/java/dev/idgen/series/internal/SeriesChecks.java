package dev.idgen.series.internal;

import dev.idgen.IdConfigurationException;
import dev.idgen.internal.Messages;
import dev.idgen.series.SeriesDefinition;
import dev.idgen.series.internal.Part.Kind;
import java.time.Duration;
import java.time.MonthDay;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Refuses the settings of a series that do not fit together. */
final class SeriesChecks {
  private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9_-]{0,47}");

  private SeriesChecks() {}

  static Numbering numberingOf(SeriesDefinition series) {
    if (!NAME.matcher(series.name()).matches()) {
      throw new IdConfigurationException(
          "The name of a series is %s, but must be 1 to 48 letters, digits, hyphens and underscores."
              .formatted(Messages.quote(series.name())),
          "Use a name such as 'invoices'.");
    }
    Duration timeout = series.lockTimeout();
    if (timeout.getNano() != 0 || timeout.getSeconds() < 1 || timeout.getSeconds() > 3_600) {
      throw refusal(
          series,
          "has a lock timeout of " + timeout,
          "Set %s.lock-timeout to whole seconds, from 1s to 1h.");
    }
    Numbering numbering =
        new Numbering(series.name(), series.pattern(), series.reset(), series.fiscalYearStart());
    checkDates(series, numbering);
    return numbering;
  }

  private static void checkDates(SeriesDefinition series, Numbering numbering) {
    if (numbering.hasDate() && series.zone() == null) {
      throw refusal(
          series,
          "has a date in its pattern, but no time zone to decide when a day begins",
          "Set %s.zone, for example to UTC or Europe/Berlin.");
    }
    MonthDay fiscal = series.fiscalYearStart();
    if (fiscal == null && (numbering.has(Kind.FISCAL_START) || numbering.has(Kind.FISCAL_END))) {
      throw refusal(
          series,
          "has a fiscal year in its pattern, but not the day on which that begins",
          "Set %s.fiscal-year-start, for example to 04-01 for 1 April.");
    }
    if (MonthDay.of(2, 29).equals(fiscal)) {
      throw refusal(
          series,
          "has a fiscal year that begins on 29 February",
          "Set %s.fiscal-year-start to a day that every year has.");
    }
    Optional<String> twins = Repeats.datesThatLookAlike(numbering, numbering);
    if (twins.isPresent()) {
      throw refusal(
          series,
          "would repeat numbers: it resets %s, so %s have different counters, but its pattern %s shows them alike"
              .formatted(
                  numbering.reset.name().toLowerCase(Locale.ROOT),
                  twins.get(),
                  Messages.quote(series.pattern())),
          fiscal == null
              ? "Put the whole period into the pattern, with its year, or make %s.reset coarser."
              : "Show the fiscal year with {fy} or {fyEnd}, or change %s.reset.");
    }
  }

  private static IdConfigurationException refusal(
      SeriesDefinition series, String problem, String remedy) {
    return new IdConfigurationException(
        "The series '" + series.name() + "' " + problem + ".",
        remedy.formatted("idgen.series." + series.name()));
  }
}
