package dev.idgen.decode;

import static dev.idgen.decode.KnownScheme.OWN_LAYOUT;
import static dev.idgen.decode.KnownScheme.PUBLIC;
import static java.util.Objects.requireNonNull;

import dev.idgen.IdScheme;
import dev.idgen.InvalidIdException;
import dev.idgen.ParsedId;
import dev.idgen.TimeSource;
import dev.idgen.internal.Messages;
import dev.idgen.publicid.PublicIds;
import dev.idgen.snowflake.SnowflakeLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads an ID of any scheme, as people paste it: with spaces, quotes or brackets around it, a comma
 * after it, or a UUID with {@code urn:uuid:} or no hyphens. It is immutable and thread-safe.
 */
public final class IdDecoder {
  private static final Pattern MISTYPED_NUMBER = Pattern.compile("(?=.{12,20}$)\\d*(\\D)\\d*");

  /** In order of preference, for a text that fits several. The application's layout is first. */
  private final List<KnownScheme> schemes;

  private final TimeSource time;

  private IdDecoder(List<KnownScheme> schemes, TimeSource time) {
    this.schemes = schemes;
    this.time = time;
  }

  /** Returns a decoder of all built-in schemes, which reads a plain number by {@code layout}. */
  public static IdDecoder create(SnowflakeLayout layout) {
    return create(layout, TimeSource.system());
  }

  /** Returns a decoder that judges by the given clock whether an ID's time is plausible. */
  public static IdDecoder create(SnowflakeLayout layout, TimeSource time) {
    return new IdDecoder(KnownScheme.builtIn(layout), time);
  }

  /** Returns a decoder that also knows {@code scheme}, or has it in place of one of that name. */
  public IdDecoder with(String name, IdScheme scheme) {
    return with(new KnownScheme(name.strip().toLowerCase(Locale.ROOT), scheme, id -> true));
  }

  private IdDecoder with(KnownScheme scheme) {
    List<KnownScheme> more = new ArrayList<>(schemes);
    int index = names().indexOf(scheme.name());
    if (index < 0) {
      more.add(scheme);
    } else {
      more.set(index, scheme);
    }
    return new IdDecoder(more, time);
  }

  /**
   * Returns a decoder that shows what a public ID hides, which this one does not. It reads that
   * number by the layout, if that gives a plausible time.
   */
  public IdDecoder revealing(PublicIds publicIds) {
    IdScheme revealing =
        text -> {
          String prefix = text.substring(0, Math.max(0, text.lastIndexOf('_')));
          ParsedId form = PublicIds.SCHEME.parse(text);
          String id = Long.toString(publicIds.decode(prefix, text));
          ParsedId hidden = named(OWN_LAYOUT).read(id);
          boolean plausible =
              hidden != null
                  && Reading.of(named(OWN_LAYOUT), id, hidden, time.currentMillis()).doubt()
                      == null;
          return (plausible ? requireNonNull(hidden) : form)
              .with("prefix", prefix)
              .with("hiddenId", id);
        };
    return with(new KnownScheme(PUBLIC, revealing, KnownScheme::hasPublicIdsOutline));
  }

  /**
   * Recognises the scheme by the text's form, and by a time between 1990 and tomorrow. With another
   * time, the result has a {@linkplain DecodedId#doubt doubt}, and a text is not taken for a Flake
   * ID or a KSUID at all.
   *
   * @throws InvalidIdException if it is over 256 characters long, or is recognised as no scheme
   */
  public DecodedId decode(String text) {
    String id = Pasted.clean(text);
    List<Reading> readings = readings(id);
    for (Reading reading : readings) {
      if (KnownScheme.isNumber(id)
          ? reading.scheme().name().equals(OWN_LAYOUT)
          : reading.isRecognised()) {
        return result(id, reading, readings);
      }
    }
    if (KnownScheme.hasPublicIdsOutline(id)) {
      return decode(id, PUBLIC); // Throws the reason, such as that no key decodes it.
    }
    throw KnownScheme.isNumber(id) ? outsideTheLayout(id, readings) : unrecognised(id, readings);
  }

  /**
   * Reads a text as the scheme of the given name, in any letter case.
   *
   * @throws InvalidIdException if there is no such scheme, or the text does not fit it
   */
  public DecodedId decode(String text, String schemeName) {
    KnownScheme scheme = named(schemeName);
    String id = Pasted.clean(text);
    Reading reading = Reading.of(scheme, id, scheme.parser().parse(id), time.currentMillis());
    return result(id, reading, readings(id));
  }

  private KnownScheme named(String name) {
    int index = names().indexOf(name.strip().toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw Messages.invalid(name, "a scheme", "name one of " + names());
    }
    return schemes.get(index);
  }

  private List<String> names() {
    return schemes.stream().map(KnownScheme::name).toList();
  }

  private List<Reading> readings(String id) {
    List<Reading> readings = new ArrayList<>();
    long nowMillis = time.currentMillis();
    for (KnownScheme scheme : schemes) {
      ParsedId parsed = scheme.read(id);
      if (parsed != null) {
        readings.add(Reading.of(scheme, id, parsed, nowMillis));
      }
    }
    return readings;
  }

  private static DecodedId result(String id, Reading chosen, List<Reading> readings) {
    String name = chosen.scheme().name();
    List<String> others = new ArrayList<>();
    List<String> past = new ArrayList<>();
    for (Reading other : readings) {
      if (other.doubt() == null && !other.scheme().name().equals(name)) {
        others.add(other.scheme().name());
        if (other.parsed().timestamp() != null) {
          past.add(other.scheme().name());
        }
      }
    }
    String doubt =
        chosen.doubt() == null || past.isEmpty()
            ? chosen.doubt()
            : chosen.doubt() + " It has a past time as " + String.join(" or ", past) + ".";
    ParsedId parsed = chosen.parsed();
    return new DecodedId(id, name, parsed.timestamp(), parsed.fields(), others, doubt);
  }

  private InvalidIdException outsideTheLayout(String number, List<Reading> readings) {
    List<String> layouts =
        readings.stream()
            .map(Reading::scheme)
            .filter(scheme -> scheme.parser() instanceof SnowflakeLayout)
            .map(KnownScheme::name)
            .toList();
    return Messages.invalid(
        number,
        "an ID of the application's layout (" + named(OWN_LAYOUT).parser() + ")",
        "it is negative or has too many bits"
            + (layouts.isEmpty() ? "" : ". Name its scheme, which may be one of " + layouts));
  }

  private static InvalidIdException unrecognised(String text, List<Reading> implausible) {
    Matcher number = MISTYPED_NUMBER.matcher(text);
    String reason;
    if (number.matches()) {
      reason =
          "it is a number but for the %s at position %d"
              .formatted(Messages.quote(number.group(1)), number.start(1) + 1);
    } else if (implausible.isEmpty()) {
      reason =
          "its %d characters have the form of none of the schemes. Name a scheme to see why"
              .formatted(text.length());
    } else {
      reason =
          "no scheme gives it a plausible reading. Name the scheme %s to read it all the same"
              .formatted(implausible.get(0).scheme().name());
    }
    return Messages.invalid(text, "an ID", reason);
  }
}
