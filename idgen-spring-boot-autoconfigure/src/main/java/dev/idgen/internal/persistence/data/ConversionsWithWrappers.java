package dev.idgen.internal.persistence.data;

import dev.idgen.internal.persistence.StoredIds;
import dev.idgen.internal.wrapper.WrapperType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.core.convert.converter.ConverterRegistry;
import org.springframework.data.convert.CustomConversions;
import org.springframework.data.mapping.model.SimpleTypeHolder;
import org.springframework.util.ClassUtils;

/**
 * An application's conversions, as if they had a writing and a reading converter for every
 * {@code @IdWrapper} type. A converter of the application's own takes precedence.
 */
final class ConversionsWithWrappers extends CustomConversions {
  private static final String R2DBC_ROW = "io.r2dbc.spi.Row";

  private final CustomConversions own;
  private final StoredIds ids;

  ConversionsWithWrappers(CustomConversions own, StoredIds ids) {
    super(new ConverterConfiguration(StoreConversions.NONE, List.of(), pair -> false));
    this.own = own;
    this.ids = ids;
  }

  private boolean converts(Class<?> type) {
    return WrapperType.isWrapper(type) && !own.hasCustomWriteTarget(type);
  }

  @Override
  public void registerConvertersIn(ConverterRegistry registry) {
    WrapperConverter converter = new WrapperConverter(registry, ids, this::converts);
    registry.addConverter(converter);
    if (ClassUtils.isPresent(R2DBC_ROW, getClass().getClassLoader())) {
      registry.addConverter(new R2dbcWrapperConverter(converter));
    }
    own.registerConvertersIn(registry);
  }

  @Override
  public SimpleTypeHolder getSimpleTypeHolder() {
    SimpleTypeHolder simple = own.getSimpleTypeHolder();
    return new SimpleTypeHolder(Set.of(), simple) {
      @Override
      public boolean isSimpleType(Class<?> type) {
        return simple.isSimpleType(type) || WrapperType.isWrapper(type);
      }
    };
  }

  @Override
  public boolean isSimpleType(Class<?> type) {
    return converts(type) || own.isSimpleType(type);
  }

  @Override
  public Optional<Class<?>> getCustomWriteTarget(Class<?> source) {
    return converts(source)
        ? Optional.of(ids.of(source).columnType())
        : own.getCustomWriteTarget(source);
  }

  @Override
  public Optional<Class<?>> getCustomWriteTarget(Class<?> source, Class<?> requested) {
    return converts(source)
        ? getCustomWriteTarget(source).filter(requested::equals)
        : own.getCustomWriteTarget(source, requested);
  }

  @Override
  public boolean hasCustomWriteTarget(Class<?> source) {
    return getCustomWriteTarget(source).isPresent();
  }

  @Override
  public boolean hasCustomWriteTarget(Class<?> source, Class<?> target) {
    return getCustomWriteTarget(source, target).isPresent();
  }

  @Override
  public boolean hasCustomReadTarget(Class<?> source, Class<?> target) {
    return (converts(target)
            && (source == ids.of(target).columnType() || source.getName().equals(R2DBC_ROW)))
        || own.hasCustomReadTarget(source, target);
  }
}
