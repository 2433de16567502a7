package dev.idgen.internal.persistence.data;

import dev.idgen.internal.persistence.StoredIds;
import dev.idgen.internal.wrapper.StoredId;
import dev.idgen.internal.wrapper.WrapperType;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.core.convert.ConversionService;
import org.springframework.core.convert.TypeDescriptor;
import org.springframework.core.convert.converter.ConditionalGenericConverter;
import org.springframework.core.convert.converter.ConverterRegistry;
import org.springframework.core.convert.support.DefaultConversionService;

/** Converts an {@code @IdWrapper} to and from whatever its column's value converts to and from. */
final class WrapperConverter implements ConditionalGenericConverter {
  private final ConversionService values;
  private final StoredIds ids;
  private final Predicate<Class<?>> converted;

  WrapperConverter(ConverterRegistry registry, StoredIds ids, Predicate<Class<?>> converted) {
    this.ids = ids;
    this.converted = converted;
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
    Class<?> source = sourceType.getType();
    Class<?> target = targetType.getType();
    if (WrapperType.isWrapper(target)) {
      return !WrapperType.isWrapper(source)
          && values.canConvert(source, ids.of(target).columnType());
    }
    return converted.test(source)
        && !target.isAssignableFrom(source)
        && values.canConvert(ids.of(source).columnType(), target);
  }

  @Override
  public @Nullable Object convert(
      @Nullable Object source, TypeDescriptor sourceType, TypeDescriptor targetType) {
    if (source == null) {
      return null;
    }
    if (!WrapperType.isWrapper(targetType.getType())) {
      return values.convert(ids.of(sourceType.getType()).toColumn(source), targetType.getType());
    }
    StoredId target = ids.of(targetType.getType());
    Object column = values.convert(source, target.columnType());
    return column == null ? null : target.fromColumn(column);
  }
}
