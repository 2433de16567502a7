package dev.idgen.uuid;

import dev.idgen.IdScheme;
import dev.idgen.ParsedId;
import dev.idgen.internal.Messages;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.UUID;
import java.util.regex.Pattern;

/** Strict parsers of UUIDs: 8-4-4-4-12 hex digits, in either letter case. */
public final class Uuids {
  private static final Pattern FORM =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Instant GREGORIAN_EPOCH = Instant.parse("1582-10-15T00:00:00Z");
  private static final HexFormat HEX = HexFormat.of();
  private static final int RFC_VARIANT = 2;

  /** Parses any UUID, and reads the time and fields of versions 1, 6 and 7. */
  public static final IdScheme ANY = text -> fieldsOf(read(text));

  private Uuids() {}

  /** Returns a parser that takes only the given version of the RFC's variant. */
  public static IdScheme version(int version) {
    return text -> fieldsOf(requireVersion(read(text), version));
  }

  static UUID requireVersion(UUID id, int version) {
    if (id.variant() != RFC_VARIANT || id.version() != version) {
      throw Messages.invalid(
          id.toString(),
          "a UUID of version " + version,
          id.variant() == RFC_VARIANT
              ? "its version is " + id.version()
              : "its variant is not that of RFC 9562");
    }
    return id;
  }

  private static UUID read(String text) {
    if (!FORM.matcher(text).matches()) {
      throw Messages.invalid(text, "a UUID", "expected 32 hex digits in groups of 8-4-4-4-12");
    }
    return UUID.fromString(text);
  }

  private static ParsedId fieldsOf(UUID id) {
    if (id.variant() != RFC_VARIANT) {
      return ParsedId.at(null);
    }
    long high = id.getMostSignificantBits();
    long low = id.getLeastSignificantBits();
    return switch (id.version()) {
      case 1 -> gregorian(id, id.timestamp());
      case 6 -> gregorian(id, high >>> 16 << 12 | (high & 0xfff));
      case 7 ->
          ParsedId.at(Instant.ofEpochMilli(high >>> 16))
              .with("version", 7)
              .with("randA", HEX.toHexDigits(high, 3))
              .with("randB", HEX.toHexDigits(low & (-1L >>> 2)));
      default -> ParsedId.at(null).with("version", id.version());
    };
  }

  private static ParsedId gregorian(UUID id, long ticks) {
    long low = id.getLeastSignificantBits();
    return ParsedId.at(GREGORIAN_EPOCH.plus(Duration.ofNanos(100).multipliedBy(ticks)))
        .with("version", id.version())
        .with("ticks", Long.toString(ticks))
        .with("clockSequence", low >>> 48 & 0x3fff)
        .with("node", HEX.toHexDigits(low, 12));
  }
}
