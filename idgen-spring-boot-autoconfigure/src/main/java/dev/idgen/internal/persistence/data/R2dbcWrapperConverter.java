package dev.idgen.internal.persistence.data;

import dev.idgen.internal.wrapper.WrapperType;
import io.r2dbc.spi.Row;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.convert.TypeDescriptor;
import org.springframework.core.convert.converter.ConditionalGenericConverter;
import org.springframework.core.convert.converter.GenericConverter;

/**
 * Reads an {@code @IdWrapper} that is the whole result of an R2DBC query, from the first column.
 */
final class R2dbcWrapperConverter implements ConditionalGenericConverter {
  private final GenericConverter columns;

  R2dbcWrapperConverter(GenericConverter columns) {
    this.columns = columns;
  }

  @Override
  public Set<ConvertiblePair> getConvertibleTypes() {
    return Set.of(new ConvertiblePair(Row.class, Object.class));
  }

  @Override
  public boolean matches(TypeDescriptor sourceType, TypeDescriptor targetType) {
    return WrapperType.isWrapper(targetType.getType());
  }

  @Override
  public @Nullable Object convert(
      @Nullable Object source, TypeDescriptor sourceType, TypeDescriptor targetType) {
    Object value = source instanceof Row row ? row.get(0) : null;
    return columns.convert(value, TypeDescriptor.valueOf(Object.class), targetType);
  }
}
