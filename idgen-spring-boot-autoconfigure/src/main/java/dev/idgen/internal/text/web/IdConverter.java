package dev.idgen.internal.text.web;

import static java.util.Objects.requireNonNull;

import dev.idgen.annotation.PublicId;
import dev.idgen.internal.text.IdFormat;
import dev.idgen.internal.text.IdFormats;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.convert.TypeDescriptor;
import org.springframework.core.convert.converter.ConditionalGenericConverter;

/**
 * Converts typed IDs and {@link PublicId} values to and from strings in a shared conversion
 * service, which links, views and Spring Data REST use.
 */
final class IdConverter implements ConditionalGenericConverter {
  private final IdFormats formats;

  IdConverter(IdFormats formats) {
    this.formats = formats;
  }

  /** The pairs with {@code Long} take precedence over Spring's converters for numbers. */
  @Override
  public Set<ConvertiblePair> getConvertibleTypes() {
    return Set.of(
        new ConvertiblePair(Long.class, String.class),
        new ConvertiblePair(String.class, Long.class),
        new ConvertiblePair(Object.class, String.class),
        new ConvertiblePair(String.class, Object.class));
  }

  @Override
  public boolean matches(TypeDescriptor from, TypeDescriptor to) {
    return formatOf(from.getType() == String.class ? to : from) != null;
  }

  @Override
  public @Nullable Object convert(@Nullable Object source, TypeDescriptor from, TypeDescriptor to) {
    if (source instanceof String text) {
      return text.isEmpty() ? null : requireNonNull(formatOf(to)).parse(text);
    }
    return source == null ? null : requireNonNull(formatOf(from)).print(source);
  }

  private @Nullable IdFormat formatOf(TypeDescriptor id) {
    return id.getObjectType() == Long.class && id.hasAnnotation(PublicId.class)
        ? formats.ofLong(id.getAnnotation(PublicId.class))
        : formats.ofType(id.getType());
  }
}
