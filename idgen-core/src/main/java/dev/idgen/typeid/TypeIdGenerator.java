package dev.idgen.typeid;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdGenerator;
import dev.idgen.IdScheme;
import dev.idgen.InvalidIdException;
import dev.idgen.ParsedId;
import dev.idgen.TimeOrderedScheme;
import dev.idgen.internal.Base32;
import dev.idgen.internal.Messages;
import dev.idgen.uuid.UuidV7Generator;
import dev.idgen.uuid.Uuids;
import java.time.Instant;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Generates TypeIDs, such as {@code user_01h455vb4pex5vsknk084sn02q}: a prefix that names the type,
 * and a UUIDv7 in base 32. They increase as the UUIDs do.
 */
public final class TypeIdGenerator implements IdGenerator<String> {
  private static final String PREFIX = "[a-z](?:[a-z_]{0,61}[a-z])?";
  private static final String PREFIX_RULE = "up to 63 of a-z and _, with no _ at either end";
  private static final Pattern PREFIX_FORM = Pattern.compile(PREFIX);
  private static final Pattern FORM =
      Pattern.compile("(?:(" + PREFIX + ")_)?([0-7][0-9a-hjkmnp-tv-z]{25})");

  /** Parses TypeIDs of any prefix, with a UUID of any version. */
  public static final IdScheme SCHEME = text -> fields(match(text));

  private final String lead;
  private final UuidV7Generator source;

  private TypeIdGenerator(String prefix, UuidV7Generator source) {
    this.lead = lead(prefix);
    this.source = source;
  }

  /**
   * Returns a generator backed by {@code source}.
   *
   * @throws IdConfigurationException unless the prefix is up to 63 of {@code a-z} and {@code _},
   *     with no {@code _} at either end
   */
  public static TypeIdGenerator create(String prefix, UuidV7Generator source) {
    return new TypeIdGenerator(prefix, source);
  }

  /** Returns the parser that takes only one prefix, and gives the bounds of an instant. */
  public static TimeOrderedScheme<String> scheme(String prefix) {
    String lead = lead(prefix);
    return new TimeOrderedScheme<>() {
      @Override
      public ParsedId parse(String text) {
        return fields(match(prefix, text));
      }

      @Override
      public Instant timestampOf(String id) {
        UUID uuid = id.startsWith(lead) ? Base32.LOWER.decode(id, lead.length()) : null;
        return uuid != null && uuid.version() == 7
            ? UuidV7Generator.SCHEME.timestampOf(uuid)
            : TimeOrderedScheme.super.timestampOf(id);
      }

      @Override
      public String lowest(Instant instant) {
        return encode(lead, UuidV7Generator.SCHEME.lowest(instant));
      }

      @Override
      public String highest(Instant instant) {
        return encode(lead, UuidV7Generator.SCHEME.highest(instant));
      }
    };
  }

  /**
   * Returns the UUID in a TypeID, for a 16-byte column. The prefix is dropped, so it is checked
   * here.
   *
   * @throws InvalidIdException if the text is not a TypeID with this prefix
   */
  public static UUID toUuid(String prefix, String text) {
    return uuidOf(match(prefix, text));
  }

  /**
   * Returns the TypeID of a prefix and a UUID of any version.
   *
   * @throws IdConfigurationException if the prefix is not one that {@link #create} accepts
   */
  public static String fromUuid(String prefix, UUID uuid) {
    return encode(lead(prefix), uuid);
  }

  @Override
  public String nextId() {
    return encode(lead, source.nextId());
  }

  /**
   * Returns a new ID for a past instant, as {@link UuidV7Generator#idAt} does.
   *
   * @throws IdConfigurationException if the instant is before 1970 or in the future
   */
  public String idAt(Instant instant) {
    return encode(lead, source.idAt(instant));
  }

  private static String lead(String prefix) {
    if (!prefix.isEmpty() && !PREFIX_FORM.matcher(prefix).matches()) {
      throw new IdConfigurationException(
          "The prefix is " + Messages.quote(prefix) + ", but must be " + PREFIX_RULE + ".",
          "Use a prefix such as 'user'.");
    }
    return prefix.isEmpty() ? "" : prefix + "_";
  }

  private static String encode(String lead, UUID id) {
    return lead + Base32.LOWER.encode(id.getMostSignificantBits(), id.getLeastSignificantBits());
  }

  private static Matcher match(String text) {
    Matcher match = FORM.matcher(text);
    if (!match.matches()) {
      throw Messages.invalid(
          text,
          "a TypeID",
          "expected a prefix of "
              + PREFIX_RULE
              + ", then _ and 26 lower-case base-32 characters, of which the first is at most 7");
    }
    return match;
  }

  private static Matcher match(String prefix, String text) {
    Matcher match = match(text);
    if (!prefix.equals(requireNonNullElse(match.group(1), ""))) {
      throw Messages.invalid(
          text, "an ID of this type", "its prefix is not " + Messages.quote(prefix));
    }
    return match;
  }

  private static UUID uuidOf(Matcher match) {
    return requireNonNull(Base32.LOWER.decode(match.group(2), 0));
  }

  private static ParsedId fields(Matcher match) {
    String uuid = uuidOf(match).toString();
    return ParsedId.at(Uuids.ANY.parse(uuid).timestamp())
        .with("prefix", requireNonNullElse(match.group(1), ""))
        .with("uuid", uuid);
  }
}
