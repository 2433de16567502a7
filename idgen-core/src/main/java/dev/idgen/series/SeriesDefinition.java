package dev.idgen.series;

import java.time.Duration;
import java.time.MonthDay;
import java.time.ZoneId;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The immutable settings of a series. They are checked when a catalog is created from them.
 *
 * <pre>{@code
 * SeriesDefinition.of("invoices", "INV-{yyyy}-{n:6}").withZone(ZoneId.of("Europe/Berlin"))
 * }</pre>
 *
 * @since 0.3.0
 */
public final class SeriesDefinition {

  /** How often the counter starts again at 1. */
  public enum Reset {
    NEVER,
    /** Each fiscal year if the series has one, and otherwise each calendar year. */
    YEARLY,
    MONTHLY,
    DAILY
  }

  private final String name;
  private final String pattern;
  private @Nullable ZoneId zone;
  private @Nullable Reset reset;
  private @Nullable MonthDay fiscalYearStart;
  private boolean gapless = true;
  private Duration lockTimeout = Duration.ofSeconds(10);

  private SeriesDefinition(String name, String pattern) {
    this.name = name;
    this.pattern = pattern;
  }

  /**
   * Returns a gapless series.
   *
   * @param name 1 to 48 letters, digits, hyphens and underscores. Its letters and digits identify
   *     the stored counters, whatever their case.
   * @param pattern literal text and tokens, such as {@code INV-{yyyy}-{n:6}}
   */
  public static SeriesDefinition of(String name, String pattern) {
    return new SeriesDefinition(name.strip().toLowerCase(Locale.ROOT), pattern);
  }

  /** Sets the time zone that decides the date. A pattern with a date needs one. */
  public SeriesDefinition withZone(@Nullable ZoneId zone) {
    SeriesDefinition copy = copy();
    copy.zone = zone;
    return copy;
  }

  /** Sets how often the counter starts again. Null means the pattern's finest date field. */
  public SeriesDefinition withReset(@Nullable Reset reset) {
    SeriesDefinition copy = copy();
    copy.reset = reset;
    return copy;
  }

  /** Sets the first day of the fiscal year. */
  public SeriesDefinition withFiscalYearStart(@Nullable MonthDay fiscalYearStart) {
    SeriesDefinition copy = copy();
    copy.fiscalYearStart = fiscalYearStart;
    return copy;
  }

  /**
   * Sets whether numbers are taken in the caller's transaction. If not, each call commits by itself
   * and holds no lock, and a rollback leaves a gap.
   */
  public SeriesDefinition withGapless(boolean gapless) {
    SeriesDefinition copy = copy();
    copy.gapless = gapless;
    return copy;
  }

  /** Sets the longest wait for a counter's lock, in whole seconds. The default is 10 seconds. */
  public SeriesDefinition withLockTimeout(Duration lockTimeout) {
    SeriesDefinition copy = copy();
    copy.lockTimeout = lockTimeout;
    return copy;
  }

  public String name() {
    return name;
  }

  public String pattern() {
    return pattern;
  }

  public @Nullable ZoneId zone() {
    return zone;
  }

  /** Returns null only for the default, which a catalog's series has already resolved. */
  public @Nullable Reset reset() {
    return reset;
  }

  public @Nullable MonthDay fiscalYearStart() {
    return fiscalYearStart;
  }

  public boolean gapless() {
    return gapless;
  }

  public Duration lockTimeout() {
    return lockTimeout;
  }

  private SeriesDefinition copy() {
    SeriesDefinition copy = new SeriesDefinition(name, pattern);
    copy.zone = zone;
    copy.reset = reset;
    copy.fiscalYearStart = fiscalYearStart;
    copy.gapless = gapless;
    copy.lockTimeout = lockTimeout;
    return copy;
  }
}
