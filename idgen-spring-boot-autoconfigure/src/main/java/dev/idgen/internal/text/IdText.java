package dev.idgen.internal.text;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.idgen.IdConfigurationException;
import dev.idgen.annotation.IdAsString;
import dev.idgen.annotation.PublicId;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.internal.Messages;
import dev.idgen.publicid.PublicIds;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ObjectUtils;

/** Converts the IDs of an annotated property to strings and back, for Jackson 2 and 3. */
public final class IdText {
  /** A property that has none of these annotations is ignored. */
  public static final List<Class<? extends Annotation>> ANNOTATIONS =
      List.of(PublicId.class, IdAsString.class, JsonValue.class);

  private final @Nullable PublicId publicId;
  private final Supplier<PublicIds> publicIds;

  private IdText(@Nullable PublicId publicId, Supplier<PublicIds> publicIds) {
    this.publicId = publicId;
    this.publicIds = publicIds;
  }

  /**
   * Returns null where Jackson needs no help: it honors {@link IdAsString} except on a {@code
   * long[]}, an {@code OptionalLong} and a {@link JsonValue}.
   *
   * @param annotations finds the property's annotation of a type
   */
  public static @Nullable IdText of(
      Function<Class<? extends Annotation>, @Nullable Annotation> annotations,
      Class<?> type,
      Supplier<PublicIds> publicIds) {
    if (annotations.apply(PublicId.class) instanceof PublicId publicId) {
      return new IdText(publicId, publicIds);
    }
    boolean missed =
        type == long[].class
            || type == OptionalLong.class
            || (isId(type) && annotations.apply(JsonValue.class) != null);
    return missed
            && (annotations.apply(IdAsString.class) != null
                || annotations.apply(SnowflakeId.class) != null)
        ? new IdText(null, publicIds)
        : null;
  }

  public static boolean isId(Class<?> type) {
    return type == long.class || type == Long.class;
  }

  public boolean isPublic() {
    return publicId != null;
  }

  /** Returns a string for a number, and a list for an array or a collection. */
  public @Nullable Object write(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    if (value instanceof Long id) {
      return publicId == null ? id.toString() : publicIds.get().encode(publicId.value(), id);
    }
    if (value instanceof Optional<?> optional) {
      return write(optional.orElse(null));
    }
    if (value instanceof OptionalLong optional) {
      return optional.isPresent() ? write(optional.getAsLong()) : null;
    }
    if (value.getClass().isArray()) {
      return write(Arrays.asList(ObjectUtils.toObjectArray(value)));
    }
    if (value instanceof Iterable<?> ids) {
      List<@Nullable Object> texts = new ArrayList<>();
      ids.forEach(id -> texts.add(write(id)));
      return texts;
    }
    throw new IdConfigurationException(
        "@PublicId is on a property that holds a " + value.getClass().getSimpleName() + ".",
        "Put it on a long or a Long, or on a collection, an array or an Optional of them.");
  }

  /** Reads the text of any JSON token. */
  public long read(String text) {
    if (publicId != null) {
      return publicIds.get().decode(publicId.value(), text);
    }
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw Messages.invalid(text, "an ID", "that is a decimal number of up to 63 bits");
    }
  }
}
