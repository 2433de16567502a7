package dev.idgen.internal.text.web;

import dev.idgen.internal.text.IdText;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.convert.TypeDescriptor;
import org.springframework.core.convert.converter.ConditionalGenericConverter;

/** Converts typed IDs to and from strings. A converter for one type takes precedence. */
public final class IdConverter implements ConditionalGenericConverter {

  @Override
  public Set<ConvertiblePair> getConvertibleTypes() {
    return Set.of(
        new ConvertiblePair(Object.class, String.class),
        new ConvertiblePair(String.class, Object.class));
  }

  @Override
  public boolean matches(TypeDescriptor from, TypeDescriptor to) {
    return IdText.isTypedId((from.getType() == String.class ? to : from).getType());
  }

  @Override
  public @Nullable Object convert(@Nullable Object source, TypeDescriptor from, TypeDescriptor to) {
    if (source instanceof String text) {
      return text.isEmpty() ? null : IdText.parse(to.getType(), text);
    }
    return source == null ? null : IdText.print(source);
  }
}
