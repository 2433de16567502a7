package dev.idgen.internal.json;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.idgen.IdConfigurationException;
import dev.idgen.annotation.IdAsString;
import dev.idgen.annotation.PublicId;
import dev.idgen.publicid.PublicIds;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How an annotated property's numbers become strings and back, in either version of Jackson. */
final class IdText {
  private final @Nullable PublicId publicId;
  private final Supplier<PublicIds> publicIds;

  private IdText(@Nullable PublicId publicId, Supplier<PublicIds> publicIds) {
    this.publicId = publicId;
    this.publicIds = publicIds;
  }

  /**
   * Returns null where Jackson needs no help: it obeys {@link IdAsString} but for {@code long[]}.
   */
  static @Nullable IdText of(
      @Nullable PublicId publicId, boolean asString, Class<?> type, Supplier<PublicIds> publicIds) {
    return publicId != null || (asString && type == long[].class)
        ? new IdText(publicId, publicIds)
        : null;
  }

  static boolean isContainer(Class<?> type) {
    return Iterable.class.isAssignableFrom(type)
        || Map.class.isAssignableFrom(type)
        || type == Optional.class
        || type == Long[].class;
  }

  boolean isPublic() {
    return publicId != null;
  }

  /** Returns a string for a number, and a list of strings for an array. */
  Object write(Object value) {
    if (value instanceof long[] ids) {
      return Arrays.stream(ids).mapToObj(this::write).toList();
    }
    if (!(value instanceof Long id)) {
      throw new IdConfigurationException(
          "@PublicId is on a property that holds a " + value.getClass().getSimpleName() + ".",
          "Put it on a long or a Long, or on a collection of them.");
    }
    return publicId == null ? id.toString() : publicIds.get().encode(publicId.value(), id);
  }

  long read(@Nullable String text) {
    return publicIds.get().decode(requireNonNull(publicId).value(), requireNonNullElse(text, ""));
  }
}
