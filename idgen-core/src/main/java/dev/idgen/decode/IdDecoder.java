package dev.idgen.decode;

import dev.idgen.IdScheme;
import dev.idgen.InvalidIdException;
import dev.idgen.ParsedId;
import dev.idgen.flake.FlakeGenerator;
import dev.idgen.internal.Messages;
import dev.idgen.ksuid.KsuidGenerator;
import dev.idgen.nanoid.NanoIdGenerator;
import dev.idgen.objectid.ObjectIdGenerator;
import dev.idgen.publicid.PublicIds;
import dev.idgen.snowflake.SnowflakeLayout;
import dev.idgen.typeid.TypeIdGenerator;
import dev.idgen.ulid.UlidGenerator;
import dev.idgen.uuid.Uuids;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Reads an ID of any scheme, as people paste it: with spaces or quotes around it, or a UUID with
 * braces, {@code urn:uuid:} or no hyphens. It is immutable and thread-safe.
 */
public final class IdDecoder {
  private static final String OWN_LAYOUT = "snowflake";
  private static final String PUBLIC = "public";
  private static final String ANY_UUID = "uuid";

  /** Digits alone are a number, unless there are as many as an ObjectId, ULID or KSUID has. */
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,23}");

  /** In order of preference, for a text that fits several. */
  private final Map<String, IdScheme> schemes;

  private final SnowflakeLayout layout;

  private IdDecoder(SnowflakeLayout layout, Map<String, IdScheme> schemes) {
    this.layout = layout;
    this.schemes = schemes;
  }

  /** Returns a decoder of all built-in schemes, which reads a plain number by {@code layout}. */
  public static IdDecoder create(SnowflakeLayout layout) {
    Map<String, IdScheme> schemes = new LinkedHashMap<>();
    schemes.put(OWN_LAYOUT, layout);
    schemes.putAll(SnowflakeLayout.presets());
    for (int version : new int[] {1, 4, 6, 7}) {
      schemes.put("uuidv" + version, Uuids.version(version));
    }
    schemes.put(ANY_UUID, Uuids.ANY);
    schemes.put("objectid", ObjectIdGenerator.SCHEME);
    schemes.put("ulid", UlidGenerator.SCHEME);
    schemes.put("typeid", TypeIdGenerator.SCHEME);
    schemes.put("ksuid", KsuidGenerator.SCHEME);
    schemes.put(PUBLIC, PublicIds.SCHEME);
    schemes.put("nanoid", NanoIdGenerator.SCHEME);
    schemes.put("flake", FlakeGenerator.SCHEME);
    return new IdDecoder(layout, schemes);
  }

  /** Returns a decoder that also knows {@code scheme}, or has it in place of one of that name. */
  public IdDecoder with(String name, IdScheme scheme) {
    Map<String, IdScheme> more = new LinkedHashMap<>(schemes);
    more.put(name.strip().toLowerCase(Locale.ROOT), scheme);
    return new IdDecoder(layout, more);
  }

  /**
   * Returns a decoder that shows what a public ID hides, which this one does not. It reads that
   * number as it does any other: by the layout.
   */
  public IdDecoder revealing(PublicIds publicIds) {
    return with(
        PUBLIC,
        text -> {
          String prefix = text.substring(0, Math.max(0, text.lastIndexOf('_')));
          ParsedId form = PublicIds.SCHEME.parse(text);
          String id = Long.toString(publicIds.decode(prefix, text));
          ParsedId hidden = fits(layout, id) ? layout.parse(id) : form;
          return hidden.with("prefix", prefix).with("hiddenId", id);
        });
  }

  /**
   * Recognises the scheme by the text's form.
   *
   * @throws InvalidIdException if it is over 256 characters long, or fits no scheme
   */
  public DecodedId decode(String text) {
    String id = Pasted.clean(text);
    List<String> fitting = fitting(id);
    if (NUMBER.matcher(id).matches() && !fitting.contains(OWN_LAYOUT)) {
      fitting.removeIf(name -> !(schemes.get(name) instanceof SnowflakeLayout));
      throw Messages.invalid(
          id,
          "an ID of the application's layout (" + layout + ")",
          "it is negative or has too many bits"
              + (fitting.isEmpty() ? "" : ". Name its scheme, which may be one of " + fitting));
    }
    if (fitting.isEmpty()) {
      if (fits(PublicIds.SCHEME, id)) {
        return decode(id, PUBLIC); // Throws the reason why no key decodes it.
      }
      throw Messages.invalid(
          id,
          "an ID",
          "with its " + id.length() + " characters it has the form of none of " + schemes.keySet());
    }
    return decode(id, fitting.get(0));
  }

  /**
   * Reads a text as the scheme of the given name, in any letter case.
   *
   * @throws InvalidIdException if there is no such scheme, or the text does not fit it
   */
  public DecodedId decode(String text, String schemeName) {
    String name = schemeName.strip().toLowerCase(Locale.ROOT);
    IdScheme scheme = schemes.get(name);
    if (scheme == null) {
      throw Messages.invalid(schemeName, "a scheme", "name one of " + schemes.keySet());
    }
    String id = Pasted.clean(text);
    ParsedId parsed = scheme.parse(id);
    List<String> others = fitting(id);
    others.remove(name);
    return new DecodedId(id, name, parsed.timestamp(), parsed.fields(), others);
  }

  private List<String> fitting(String id) {
    List<String> names = new ArrayList<>();
    schemes.forEach(
        (name, scheme) -> {
          boolean twin = !name.equals(OWN_LAYOUT) && scheme.equals(layout);
          boolean versioned = name.equals(ANY_UUID) && !names.isEmpty();
          // Any short word is a number in base 62, but a Flake ID of these centuries has 18
          // characters.
          boolean word = scheme.equals(FlakeGenerator.SCHEME) && id.length() != 18;
          if (!twin && !versioned && !word && fits(scheme, id)) {
            names.add(name);
          }
        });
    return names;
  }

  private static boolean fits(IdScheme scheme, String id) {
    try {
      scheme.parse(id);
      return true;
    } catch (InvalidIdException e) {
      return false;
    }
  }
}
