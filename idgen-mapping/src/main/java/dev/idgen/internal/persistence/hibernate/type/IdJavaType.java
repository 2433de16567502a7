package dev.idgen.internal.persistence.hibernate.type;

import static java.util.Objects.requireNonNull;

import dev.idgen.internal.wrapper.StoredId;
import java.io.Serializable;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.hibernate.SharedSessionContract;
import org.hibernate.dialect.Dialect;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.sql.ast.spi.SqlAppender;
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
 * Stores, binds, compares and caches an ID exactly as Hibernate does its column's value. So a typed
 * ID needs no {@code equals} and need not be {@code Comparable} or {@code Serializable}, and the
 * texts that one row has under two keys identify one entity.
 *
 * <p>It is not a converter, because Hibernate's batch fetching binds keys without converting them.
 */
final class IdJavaType<T> extends AbstractClassJavaType<T> implements MutabilityPlan<T> {
  private static final long serialVersionUID = 1;
  private static final Map<Class<?>, JavaType<?>> COLUMN_TYPES =
      Map.of(
          Long.class,
          LongJavaType.INSTANCE,
          UUID.class,
          UUIDJavaType.INSTANCE,
          String.class,
          StringJavaType.INSTANCE);

  /** A query cache may serialize this type, but only to describe a result. */
  private final transient StoredId stored;

  private final JavaType<Object> columns;

  @SuppressWarnings("unchecked") // It is given only values of the column's type.
  IdJavaType(StoredId stored) {
    super((Class<T>) stored.type());
    this.stored = stored;
    columns = (JavaType<Object>) requireNonNull(COLUMN_TYPES.get(stored.columnType()));
  }

  StoredId stored() {
    return stored;
  }

  private T idOf(Object column) {
    return getJavaTypeClass().cast(stored.fromColumn(column));
  }

  @Override
  public <X> @Nullable X unwrap(@Nullable T id, Class<X> type, WrapperOptions options) {
    return type == getJavaTypeClass()
        ? type.cast(id)
        : columns.unwrap(stored.toColumn(id), type, options);
  }

  @Override
  public <X> @Nullable T wrap(@Nullable X value, WrapperOptions options) {
    return value == null || getJavaTypeClass().isInstance(value)
        ? getJavaTypeClass().cast(value)
        : idOf(columns.wrap(value, options));
  }

  @Override
  public JdbcType getRecommendedJdbcType(JdbcTypeIndicators indicators) {
    return columns.getRecommendedJdbcType(indicators);
  }

  @Override
  public long getDefaultSqlLength(Dialect dialect, JdbcType jdbcType) {
    return columns.getDefaultSqlLength(dialect, jdbcType);
  }

  @Override
  public int getDefaultSqlPrecision(Dialect dialect, JdbcType jdbcType) {
    return columns.getDefaultSqlPrecision(dialect, jdbcType);
  }

  @Override
  public int getDefaultSqlScale(Dialect dialect, JdbcType jdbcType) {
    return columns.getDefaultSqlScale(dialect, jdbcType);
  }

  @Override
  public String toString(T id) {
    return String.valueOf(stored.valueOf(id));
  }

  @Override
  public T fromString(CharSequence text) {
    Object value = stored.isPublic() ? text.toString() : columns.fromString(text);
    return getJavaTypeClass().cast(stored.fromValue(value));
  }

  /** Writes an attribute of an embeddable that is stored as JSON or XML. */
  @Override
  public void appendEncodedString(SqlAppender document, T id) {
    columns.appendEncodedString(document, stored.toColumn(id));
  }

  @Override
  public T fromEncodedString(CharSequence document, int start, int end) {
    return idOf(columns.fromEncodedString(document, start, end));
  }

  @Override
  public boolean areEqual(@Nullable T one, @Nullable T another) {
    Object value = stored.valueOf(one);
    Object other = stored.valueOf(another);
    return Objects.equals(value, other)
        || (stored.isPublic()
            && !"".equals(value)
            && !"".equals(other)
            && Objects.equals(stored.toColumn(one), stored.toColumn(another)));
  }

  @Override
  public int extractHashCode(T id) {
    return Objects.hashCode(stored.toColumn(id));
  }

  @Override
  public Comparator<T> getComparator() {
    return (Comparator<T> & Serializable)
        (one, another) ->
            columns.getComparator().compare(stored.toColumn(one), stored.toColumn(another));
  }

  /** A merge gives the managed entity the current text. An empty one is yet to be generated. */
  @Override
  public @Nullable T getReplacement(
      @Nullable T original, @Nullable T target, SharedSessionContractImplementor session) {
    return original == null || "".equals(stored.valueOf(original))
        ? original
        : getJavaTypeClass().cast(stored.current(original));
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
  public @Nullable T deepCopy(@Nullable T id) {
    return id;
  }

  @Override
  public @Nullable Serializable disassemble(@Nullable T id, SharedSessionContract session) {
    return (Serializable) stored.toColumn(id);
  }

  @Override
  public @Nullable T assemble(@Nullable Serializable cached, SharedSessionContract session) {
    return cached == null ? null : idOf(cached);
  }
}
