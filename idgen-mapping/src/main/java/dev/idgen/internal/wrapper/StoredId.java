package dev.idgen.internal.wrapper;

import dev.idgen.InvalidIdException;
import dev.idgen.annotation.PublicId;
import dev.idgen.publicid.PublicIds;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Converts between an attribute and its column, for every data layer. A typed ID is stored as its
 * value, a public ID as its number, and anything else as it is.
 */
public final class StoredId {
  private record Known(String text, long number) {}

  private final Class<?> type;
  private final @Nullable WrapperType wrapper;
  private final @Nullable String prefix;
  private final Supplier<PublicIds> keys;

  /**
   * The text that was encoded last. A row's key is hashed by its number as soon as it is read, and
   * this saves decoding it again. It is immutable, so races are harmless.
   */
  private @Nullable Known last;

  private StoredId(
      Class<?> type,
      @Nullable WrapperType wrapper,
      @Nullable String prefix,
      Supplier<PublicIds> keys) {
    this.type = type;
    this.wrapper = wrapper;
    this.prefix = prefix;
    this.keys = keys;
  }

  /** The keys are asked for only to convert a public ID, because there may be none otherwise. */
  public static StoredId of(Class<?> type, Supplier<PublicIds> keys) {
    WrapperType wrapper = WrapperType.find(type);
    return new StoredId(type, wrapper, wrapper == null ? null : wrapper.publicIdPrefix(), keys);
  }

  /** Returns the conversion of a {@link PublicId} on a bare string. */
  public static StoredId ofText(String prefix, Supplier<PublicIds> keys) {
    return new StoredId(String.class, null, prefix, keys);
  }

  public Class<?> type() {
    return type;
  }

  public Class<?> columnType() {
    if (prefix != null) {
      return Long.class;
    }
    return wrapper == null ? type : wrapper.valueType();
  }

  public boolean isPublic() {
    return prefix != null;
  }

  /** Fails now, and not at the first query, if this is a public ID and there is no key. */
  public StoredId withKeyChecked() {
    if (prefix != null) {
      keys.get().encode(prefix, 0);
    }
    return this;
  }

  /** Returns a typed ID's value, or else the attribute itself. */
  public @Nullable Object valueOf(@Nullable Object attribute) {
    return wrapper == null || attribute == null ? attribute : wrapper.unwrap(attribute);
  }

  /** Is the inverse of {@link #valueOf}. */
  public Object fromValue(Object value) {
    return wrapper == null ? value : wrapper.wrap(value);
  }

  /** Returns a {@link #columnType()}, or throws {@link InvalidIdException} for a forged text. */
  public @Nullable Object toColumn(@Nullable Object attribute) {
    Object value = valueOf(attribute);
    if (prefix == null || value == null) {
      return value;
    }
    Known known = last;
    return known != null && known.text.equals(value)
        ? known.number
        : keys.get().decode(prefix, PublicIdForm.check(prefix, (String) value));
  }

  public Object fromColumn(Object column) {
    if (prefix == null) {
      return fromValue(column);
    }
    long number = (Long) column;
    Known known = last;
    if (known == null || known.number != number) {
      known = new Known(keys.get().encode(prefix, number), number);
      last = known;
    }
    return fromValue(known.text);
  }

  /** Returns the same instance, unless it is a public ID that was encoded with an older key. */
  public Object current(Object attribute) {
    Object column = prefix == null ? null : toColumn(attribute);
    if (column == null) {
      return attribute;
    }
    Object current = fromColumn(column);
    return Objects.equals(valueOf(current), valueOf(attribute)) ? attribute : current;
  }
}
