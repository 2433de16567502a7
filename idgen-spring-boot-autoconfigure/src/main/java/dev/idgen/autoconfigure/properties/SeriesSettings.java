package dev.idgen.autoconfigure.properties;

import dev.idgen.IdConfigurationException;
import dev.idgen.internal.Messages;
import dev.idgen.series.SeriesDefinition;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.MonthDay;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/**
 * The properties of one number series.
 *
 * @param pattern Literal text and tokens, such as INV-{yyyy}-{n:6}.
 * @param zone Time zone that decides the date. Required if the pattern has one.
 * @param reset How often the counter starts again. Defaults to the pattern's finest date field.
 * @param fiscalYearStart First day of the fiscal year, as month and day: 04-01.
 * @param gapless Whether numbers are taken in the caller's transaction.
 * @param lockTimeout Longest wait for a counter's lock, in whole seconds.
 * @param dataSource Name of the DataSource bean. Required if the application has several.
 */
public record SeriesSettings(
    @DefaultValue("") String pattern,
    @Nullable String zone,
    SeriesDefinition.@Nullable Reset reset,
    @Nullable String fiscalYearStart,
    @DefaultValue("true") boolean gapless,
    @DefaultValue("10s") @DurationUnit(ChronoUnit.SECONDS) Duration lockTimeout,
    @Nullable String dataSource) {
  private static final DateTimeFormatter MONTH_DAY =
      DateTimeFormatter.ofPattern("[--]M-d", Locale.ROOT);

  /** Throws if the zone or the fiscal year cannot be read. */
  public SeriesDefinition toDefinition(String name) {
    String prefix = "idgen.series." + name;
    return SeriesDefinition.of(name, pattern.strip())
        .withZone(
            parse(prefix + ".zone", zone, ZoneId::of, "a time zone, such as UTC or Europe/Berlin"))
        .withFiscalYearStart(
            parse(
                prefix + ".fiscal-year-start",
                fiscalYearStart,
                text -> MonthDay.parse(text, MONTH_DAY),
                "a month and a day, such as 04-01 for 1 April"))
        .withReset(reset)
        .withGapless(gapless)
        .withLockTimeout(lockTimeout);
  }

  private static <T> @Nullable T parse(
      String property, @Nullable String text, Function<String, T> parser, String expected) {
    try {
      return text == null || text.isBlank() ? null : parser.apply(text.strip());
    } catch (DateTimeException e) {
      throw new IdConfigurationException(
          property + " is " + Messages.quote(String.valueOf(text)) + ", which idgen cannot read.",
          "Set it to " + expected + ".");
    }
  }
}
