package dev.idgen.decode;

import dev.idgen.IdScheme;
import dev.idgen.InvalidIdException;
import dev.idgen.ParsedId;
import dev.idgen.flake.FlakeGenerator;
import dev.idgen.internal.Base32;
import dev.idgen.ksuid.KsuidGenerator;
import dev.idgen.nanoid.NanoIdGenerator;
import dev.idgen.objectid.ObjectIdGenerator;
import dev.idgen.publicid.PublicIds;
import dev.idgen.snowflake.SnowflakeLayout;
import dev.idgen.typeid.TypeIdGenerator;
import dev.idgen.ulid.UlidGenerator;
import dev.idgen.uuid.Uuids;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A scheme that the decoder knows by name.
 *
 * @param outline a cheap test that a text must pass to be recognised. It keeps the IDs of other
 *     schemes from the parser, whose exception costs a hundred times as much.
 */
record KnownScheme(String name, IdScheme parser, Predicate<String> outline) {
  static final String OWN_LAYOUT = "snowflake";
  static final String PUBLIC = "public";

  private static final String UUID_VERSIONS = "1467";

  /** Returns the built-in schemes in order of preference, for a text that fits several. */
  static List<KnownScheme> builtIn(SnowflakeLayout own) {
    List<KnownScheme> all = new ArrayList<>();
    all.add(new KnownScheme(OWN_LAYOUT, own, id -> fits(own, id)));
    SnowflakeLayout.presets()
        .forEach(
            (name, preset) -> {
              boolean twin = preset.equals(own);
              all.add(new KnownScheme(name, preset, id -> !twin && fits(preset, id)));
            });
    for (int i = 0; i < UUID_VERSIONS.length(); i++) {
      char version = UUID_VERSIONS.charAt(i);
      all.add(
          new KnownScheme(
              "uuidv" + version, Uuids.version(version - '0'), id -> uuidVersion(id) == version));
    }
    all.addAll(
        List.of(
            new KnownScheme(
                "uuid",
                Uuids.ANY,
                id -> hasUuidsOutline(id) && UUID_VERSIONS.indexOf(uuidVersion(id)) < 0),
            new KnownScheme("objectid", ObjectIdGenerator.SCHEME, unprefixed(24)),
            new KnownScheme("ulid", UlidGenerator.SCHEME, unprefixed(26)),
            new KnownScheme("typeid", TypeIdGenerator.SCHEME, KnownScheme::hasTypeIdsOutline),
            new KnownScheme("ksuid", KsuidGenerator.SCHEME, unprefixed(27)),
            new KnownScheme(PUBLIC, PublicIds.SCHEME, KnownScheme::hasPublicIdsOutline),
            new KnownScheme("nanoid", NanoIdGenerator.SCHEME, id -> id.length() == 21),
            new KnownScheme("flake", FlakeGenerator.SCHEME, unprefixed(18))));
    return List.copyOf(all);
  }

  /** Returns what the text holds, or null if it does not have this scheme's form. */
  @Nullable ParsedId read(String id) {
    try {
      return outline.test(id) ? parser.parse(id) : null;
    } catch (InvalidIdException nearMiss) {
      return null;
    }
  }

  /** Digits alone are a number, unless there are as many as an ObjectId, ULID or KSUID has. */
  static boolean isNumber(String id) {
    int first = id.startsWith("-") ? 1 : 0;
    boolean number = id.length() > first && id.length() < 24;
    for (int i = first; number && i < id.length(); i++) {
      number = id.charAt(i) >= '0' && id.charAt(i) <= '9';
    }
    return number;
  }

  static boolean hasPublicIdsOutline(String id) {
    return id.startsWith("_", id.length() - 23);
  }

  private static boolean fits(SnowflakeLayout layout, String id) {
    return isNumber(id)
        && new BigInteger(id).bitLength()
            <= layout.fields().stream().mapToInt(SnowflakeLayout.Field::bits).sum();
  }

  private static Predicate<String> unprefixed(int length) {
    return id -> id.length() == length && id.indexOf('_') < 0;
  }

  private static boolean hasUuidsOutline(String id) {
    return id.length() == 36 && id.charAt(8) == '-';
  }

  /** Returns the digit of the version, or 0 unless the text is a UUID of the RFC's variant. */
  private static int uuidVersion(String id) {
    return hasUuidsOutline(id) && "89ab".indexOf(id.charAt(19)) >= 0 ? id.charAt(14) : 0;
  }

  private static boolean hasTypeIdsOutline(String id) {
    int start = id.length() - 26;
    return (start == 0 || id.startsWith("_", start - 1)) && Base32.LOWER.decode(id, start) != null;
  }
}
