package dev.idgen.internal.persistence.hibernate.wrapper;

import dev.idgen.internal.wrapper.WrapperType;
import java.io.Serializable;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.hibernate.SharedSessionContract;
import org.hibernate.dialect.Dialect;
import org.hibernate.type.descriptor.WrapperOptions;
import org.hibernate.type.descriptor.java.AbstractClassJavaType;
import org.hibernate.type.descriptor.java.JavaType;
import org.hibernate.type.descriptor.java.LongJavaType;
import org.hibernate.type.descriptor.java.MutabilityPlan;
import org.hibernate.type.descriptor.java.StringJavaType;
import org.hibernate.type.descriptor.java.UUIDJavaType;
import org.hibernate.type.descriptor.jdbc.JdbcType;
import org.hibernate.type.descriptor.jdbc.JdbcTypeIndicators;
import org.jspecify.annotations.Nullable;

/**
 * Stores, binds, compares and caches a wrapper exactly as Hibernate does its value, so the wrapper
 * needs no {@code equals} and need not be {@code Comparable} or {@code Serializable}.
 */
final class WrapperJavaType<T> extends AbstractClassJavaType<T> implements MutabilityPlan<T> {
  private static final long serialVersionUID = 1;
  private static final Map<Class<?>, JavaType<?>> VALUE_TYPES =
      Map.of(
          Long.class,
          LongJavaType.INSTANCE,
          UUID.class,
          UUIDJavaType.INSTANCE,
          String.class,
          StringJavaType.INSTANCE);

  private final JavaType<Object> values;

  @SuppressWarnings("unchecked") // It is given only values of the wrapper's value type.
  WrapperJavaType(Class<T> type) {
    super(type);
    values =
        (JavaType<Object>)
            Objects.requireNonNull(VALUE_TYPES.get(WrapperType.of(type).valueType()));
  }

  private @Nullable Object valueOf(@Nullable T wrapper) {
    return wrapper == null ? null : WrapperType.of(getJavaTypeClass()).unwrap(wrapper);
  }

  private T wrapperOf(Object value) {
    return getJavaTypeClass().cast(WrapperType.of(getJavaTypeClass()).wrap(value));
  }

  @Override
  public <X> @Nullable X unwrap(@Nullable T wrapper, Class<X> type, WrapperOptions options) {
    return type == getJavaTypeClass()
        ? type.cast(wrapper)
        : values.unwrap(valueOf(wrapper), type, options);
  }

  @Override
  public <X> @Nullable T wrap(@Nullable X value, WrapperOptions options) {
    return value == null || getJavaTypeClass().isInstance(value)
        ? getJavaTypeClass().cast(value)
        : wrapperOf(values.wrap(value, options));
  }

  @Override
  public JdbcType getRecommendedJdbcType(JdbcTypeIndicators indicators) {
    return values.getRecommendedJdbcType(indicators);
  }

  @Override
  public long getDefaultSqlLength(Dialect dialect, JdbcType jdbcType) {
    return values.getDefaultSqlLength(dialect, jdbcType);
  }

  @Override
  public int getDefaultSqlPrecision(Dialect dialect, JdbcType jdbcType) {
    return values.getDefaultSqlPrecision(dialect, jdbcType);
  }

  @Override
  public int getDefaultSqlScale(Dialect dialect, JdbcType jdbcType) {
    return values.getDefaultSqlScale(dialect, jdbcType);
  }

  @Override
  public String toString(T wrapper) {
    return String.valueOf(valueOf(wrapper));
  }

  @Override
  public T fromString(CharSequence text) {
    return wrapperOf(values.fromString(text));
  }

  @Override
  public boolean areEqual(@Nullable T one, @Nullable T another) {
    return Objects.equals(valueOf(one), valueOf(another));
  }

  @Override
  public int extractHashCode(T wrapper) {
    return Objects.hashCode(valueOf(wrapper));
  }

  @Override
  public Comparator<T> getComparator() {
    return (one, another) -> values.getComparator().compare(valueOf(one), valueOf(another));
  }

  @Override
  public MutabilityPlan<T> getMutabilityPlan() {
    return this;
  }

  @Override
  public boolean isMutable() {
    return false;
  }

  @Override
  public @Nullable T deepCopy(@Nullable T wrapper) {
    return wrapper;
  }

  @Override
  public @Nullable Serializable disassemble(@Nullable T wrapper, SharedSessionContract session) {
    return (Serializable) valueOf(wrapper);
  }

  @Override
  public @Nullable T assemble(@Nullable Serializable cached, SharedSessionContract session) {
    return cached == null ? null : wrapperOf(cached);
  }
}
