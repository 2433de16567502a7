package dev.idgen.internal.persistence.data;

import dev.idgen.internal.wrapper.WrapperType;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.convert.ConversionService;
import org.springframework.core.convert.TypeDescriptor;
import org.springframework.core.convert.converter.ConditionalGenericConverter;
import org.springframework.core.convert.converter.ConverterRegistry;
import org.springframework.core.convert.support.DefaultConversionService;

/** Converts an {@code @IdWrapper} to its value, and a column's value to the wrapper. */
final class WrapperConverter implements ConditionalGenericConverter {
  private final ConversionService values;

  WrapperConverter(ConverterRegistry registry) {
    values =
        registry instanceof ConversionService service
            ? service
            : DefaultConversionService.getSharedInstance();
  }

  /** The pair with {@code String} precedes Spring's fallback to {@code toString()}. */
  @Override
  public Set<ConvertiblePair> getConvertibleTypes() {
    return Set.of(
        new ConvertiblePair(Object.class, Object.class),
        new ConvertiblePair(Object.class, String.class));
  }

  @Override
  public boolean matches(TypeDescriptor sourceType, TypeDescriptor targetType) {
    WrapperType source = WrapperType.find(sourceType.getType());
    WrapperType target = WrapperType.find(targetType.getType());
    return source != null
        ? source.valueType() == targetType.getObjectType()
        : target != null && values.canConvert(sourceType.getType(), target.valueType());
  }

  @Override
  public @Nullable Object convert(
      @Nullable Object source, TypeDescriptor sourceType, TypeDescriptor targetType) {
    if (source == null) {
      return null;
    }
    WrapperType target = WrapperType.find(targetType.getType());
    if (target == null) {
      return WrapperType.of(sourceType.getType()).unwrap(source);
    }
    Object value = values.convert(source, target.valueType());
    return value == null ? null : target.wrap(value);
  }
}
