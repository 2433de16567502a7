package dev.idgen.decode;

import dev.idgen.ParsedId;
import dev.idgen.flake.FlakeGenerator;
import dev.idgen.ksuid.KsuidGenerator;
import dev.idgen.nanoid.NanoIdGenerator;
import dev.idgen.snowflake.SnowflakeLayout;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a text holds under one scheme.
 *
 * @param doubt why the text may not be of this scheme, or null if the reading is plausible
 */
record Reading(KnownScheme scheme, ParsedId parsed, @Nullable String doubt) {
  private static final Instant EARLIEST = Instant.parse("1990-01-01T00:00:00Z");
  private static final long CLOCK_ERROR_MILLIS = Duration.ofDays(1).toMillis();
  private static final Duration COUNTER_SPAN = Duration.ofHours(1);

  static Reading of(KnownScheme scheme, String id, ParsedId parsed, long nowMillis) {
    return new Reading(scheme, parsed, doubt(scheme, id, parsed, nowMillis));
  }

  /**
   * Returns whether the reading is evidence of its scheme. Nearly any letters and digits of the
   * right length have the form of a Flake ID or a KSUID, so for those the form alone is none.
   */
  boolean isRecognised() {
    return doubt == null
        || !(scheme.parser().equals(FlakeGenerator.SCHEME)
            || scheme.parser().equals(KsuidGenerator.SCHEME));
  }

  private static @Nullable String doubt(
      KnownScheme scheme, String id, ParsedId parsed, long nowMillis) {
    if ((scheme.parser().equals(KsuidGenerator.SCHEME)
            || scheme.parser().equals(NanoIdGenerator.SCHEME))
        && (id.chars().noneMatch(Character::isUpperCase)
            || id.chars().noneMatch(Character::isLowerCase))) {
      return "It does not mix upper and lower case, as nearly every ID of this scheme does.";
    }
    Instant time = parsed.timestamp();
    if (time == null) {
      return null;
    }
    if (time.isAfter(Instant.ofEpochMilli(nowMillis + CLOCK_ERROR_MILLIS))) {
      return "Its time is in the future.";
    }
    if (time.isBefore(EARLIEST)) {
      return "Its time is before 1990.";
    }
    if (scheme.parser() instanceof SnowflakeLayout layout
        && time.isBefore(layout.epoch().plus(COUNTER_SPAN))) {
      return "Its time is in the layout's first hour, so it may come from a range or a sequence.";
    }
    if (scheme.parser().equals(FlakeGenerator.SCHEME) && isWordOrNumber(id, parsed)) {
      return "It looks like a word, or a mistyped number.";
    }
    return null;
  }

  /** A real Flake ID can have letters alone. A worker as small as a machine ID is no chance. */
  private static boolean isWordOrNumber(String id, ParsedId flake) {
    long letters = id.chars().filter(Character::isLetter).count();
    return (letters < 3 || letters == id.length())
        && flake.fields().get("machineId") instanceof Long worker
        && worker > Integer.MAX_VALUE;
  }
}
