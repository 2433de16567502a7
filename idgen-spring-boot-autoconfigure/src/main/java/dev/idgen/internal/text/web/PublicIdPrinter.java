package dev.idgen.internal.text.web;

import static java.util.Objects.requireNonNull;

import dev.idgen.annotation.PublicId;
import dev.idgen.publicid.PublicIds;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.core.convert.TypeDescriptor;
import org.springframework.core.convert.converter.ConditionalGenericConverter;

/** Prints a {@link PublicId} value in a redisplayed form and in a link to a controller. */
final class PublicIdPrinter implements ConditionalGenericConverter {
  private final Supplier<PublicIds> publicIds;

  PublicIdPrinter(Supplier<PublicIds> publicIds) {
    this.publicIds = publicIds;
  }

  @Override
  public Set<ConvertiblePair> getConvertibleTypes() {
    return Set.of(new ConvertiblePair(Long.class, String.class));
  }

  @Override
  public boolean matches(TypeDescriptor from, TypeDescriptor to) {
    return from.hasAnnotation(PublicId.class);
  }

  @Override
  public @Nullable Object convert(@Nullable Object id, TypeDescriptor from, TypeDescriptor to) {
    String prefix = requireNonNull(from.getAnnotation(PublicId.class)).value();
    return id == null ? null : publicIds.get().encode(prefix, (Long) id);
  }
}
