package dev.idgen.internal.text;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.idgen.IdConfigurationException;
import dev.idgen.annotation.IdAsString;
import dev.idgen.annotation.PublicId;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ObjectUtils;

/** Converts the IDs of an annotated property to strings and back, for Jackson 2 and 3. */
public final class AnnotatedIds {
  /** A property that has none of these annotations is ignored. */
  public static final List<Class<? extends Annotation>> ANNOTATIONS =
      List.of(PublicId.class, JsonValue.class);

  private final IdFormat format;

  private AnnotatedIds(IdFormat format) {
    this.format = format;
  }

  /**
   * Returns null unless the property is a {@link PublicId}, or a {@link JsonValue} that should be a
   * string. {@link JsonLongs} covers the other uses of {@link IdAsString}.
   *
   * @param annotations finds the property's annotation of a type
   */
  public static @Nullable AnnotatedIds of(
      Function<Class<? extends Annotation>, @Nullable Annotation> annotations,
      Class<?> type,
      IdFormats formats) {
    if (annotations.apply(PublicId.class) instanceof PublicId publicId) {
      return new AnnotatedIds(formats.ofLong(publicId));
    }
    return isId(type) && annotations.apply(JsonValue.class) != null && JsonLongs.areIds(annotations)
        ? new AnnotatedIds(formats.ofLong(null))
        : null;
  }

  static boolean isId(Class<?> type) {
    return type == long.class || type == Long.class;
  }

  public boolean isPublic() {
    return format.isPublic();
  }

  /** Returns a string for a number, and a list for an array or a collection. */
  public @Nullable Object write(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    if (value instanceof Long id) {
      return format.print(id);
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
        "Put it on a long or a Long, on a collection, an array or an Optional of them, or on the"
            + " value inside an @IdWrapper.");
  }

  /** Reads the text of any JSON token. */
  public long read(String text) {
    return (Long) format.parse(text);
  }
}
