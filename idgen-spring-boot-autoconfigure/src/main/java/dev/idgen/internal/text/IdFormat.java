package dev.idgen.internal.text;

import dev.idgen.InvalidIdException;
import dev.idgen.internal.Messages;
import dev.idgen.internal.wrapper.WrapperType;
import dev.idgen.publicid.PublicIds;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How one kind of ID is written as text and read from it. {@link IdFormats} creates these. */
public final class IdFormat {
  private static final Pattern UUID_FORM =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private final @Nullable WrapperType wrapper;
  private final @Nullable String prefix;
  private final Supplier<PublicIds> publicIds;

  /**
   * Creates a format.
   *
   * @param wrapper the typed ID, or null for a {@code long}
   * @param prefix the prefix of the public ID, or null if the text is the value itself
   */
  IdFormat(@Nullable WrapperType wrapper, @Nullable String prefix, Supplier<PublicIds> publicIds) {
    this.wrapper = wrapper;
    this.prefix = prefix;
    this.publicIds = publicIds;
  }

  public boolean isPublic() {
    return prefix != null;
  }

  /** Returns {@code Long}, {@code UUID} or {@code String}. */
  public Class<?> valueType() {
    return wrapper == null ? Long.class : wrapper.valueType();
  }

  /** Throws for a missing key or an invalid prefix, which would otherwise fail a request. */
  public void checkConfiguration() {
    if (prefix != null) {
      publicIds.get().encode(prefix, 0);
    }
  }

  /** Prints a typed ID or its value. Returns null for a typed ID that wraps null. */
  public @Nullable String print(Object id) {
    Object value = wrapper != null && wrapper.type().isInstance(id) ? wrapper.unwrap(id) : id;
    if (value == null) {
      return null;
    }
    return prefix == null ? value.toString() : publicIds.get().encode(prefix, (Long) value);
  }

  /**
   * Returns the typed ID, or a {@code Long} if there is none.
   *
   * @throws InvalidIdException if the text is malformed or forged, or the typed ID rejects it
   */
  public Object parse(String text) {
    Object value = valueOf(text);
    if (wrapper == null) {
      return value;
    }
    try {
      return wrapper.wrap(value);
    } catch (RuntimeException e) {
      InvalidIdException invalid =
          Messages.invalid(
              text,
              "a valid " + wrapper.type().getSimpleName(),
              "its constructor rejects the value");
      invalid.initCause(e); // Not in the message, which a client may see: it could name the raw ID.
      throw invalid;
    }
  }

  /** Returns the value of what {@link #parse} returns. */
  public @Nullable Object parseValue(String text) {
    Object id = parse(text);
    return wrapper == null ? id : wrapper.unwrap(id);
  }

  private Object valueOf(String text) {
    if (prefix != null) {
      return publicIds.get().decode(prefix, text);
    }
    if (text.isEmpty()) {
      throw Messages.invalid(text, "an ID", "it is empty");
    }
    if (valueType() == UUID.class) {
      if (!UUID_FORM.matcher(text).matches()) {
        throw Messages.invalid(
            text, "a UUID", "expected 32 hexadecimal digits, grouped 8-4-4-4-12");
      }
      return UUID.fromString(text);
    }
    try {
      return valueType() == Long.class ? Long.valueOf(text) : text;
    } catch (NumberFormatException e) {
      throw notALong(text);
    }
  }

  static InvalidIdException notALong(String text) {
    return Messages.invalid(
        text, "an ID", "expected a whole number that fits a long, with all of its digits");
  }
}
