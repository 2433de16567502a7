package dev.idgen.internal.persistence.hibernate.type;

import java.util.UUID;
import org.hibernate.type.AbstractSingleColumnStandardBasicType;
import org.hibernate.type.AdjustableBasicType;
import org.hibernate.type.BasicType;
import org.hibernate.type.SqlTypes;
import org.hibernate.type.descriptor.ValueBinder;
import org.hibernate.type.descriptor.ValueExtractor;
import org.hibernate.type.descriptor.java.JavaType;
import org.hibernate.type.descriptor.jdbc.AdjustableJdbcType;
import org.hibernate.type.descriptor.jdbc.JdbcLiteralFormatter;
import org.hibernate.type.descriptor.jdbc.JdbcType;
import org.hibernate.type.descriptor.jdbc.JdbcTypeIndicators;
import org.hibernate.type.descriptor.jdbc.spi.JdbcTypeRegistry;
import org.hibernate.type.spi.TypeConfiguration;

/**
 * The type that is registered under a typed ID's name, where tenant IDs, filters and arrays look
 * for it. It has to be registered before Hibernate settles how it stores a UUID, so its own JDBC
 * type is provisional, and each use asks again.
 */
final class WrapperBasicType<T> extends AbstractSingleColumnStandardBasicType<T>
    implements AdjustableBasicType<T> {
  private static final long serialVersionUID = 1;

  private final TypeConfiguration types;

  WrapperBasicType(IdJavaType<T> javaType, TypeConfiguration types) {
    super(provisional(javaType.stored().columnType(), types.getJdbcTypeRegistry()), javaType);
    this.types = types;
  }

  private static JdbcType provisional(Class<?> column, JdbcTypeRegistry jdbcTypes) {
    if (column == UUID.class) {
      JdbcType uuid = jdbcTypes.findDescriptor(SqlTypes.UUID);
      return uuid == null ? jdbcTypes.getDescriptor(SqlTypes.BINARY) : uuid;
    }
    return jdbcTypes.getDescriptor(column == Long.class ? SqlTypes.BIGINT : SqlTypes.VARCHAR);
  }

  private JdbcType settled() {
    return getJavaTypeDescriptor().getRecommendedJdbcType(types.getCurrentBaseSqlTypeIndicators());
  }

  @Override
  public String getName() {
    return getJavaTypeDescriptor().getTypeName();
  }

  @Override
  public <X> BasicType<X> resolveIndicatedType(JdbcTypeIndicators column, JavaType<X> javaType) {
    JdbcType jdbcType = javaType.getRecommendedJdbcType(column);
    if (jdbcType instanceof AdjustableJdbcType adjustable) {
      jdbcType = adjustable.resolveIndicatedType(column, javaType);
    }
    return types.getBasicTypeRegistry().resolve(javaType, jdbcType);
  }

  @Override
  public ValueBinder<T> getJdbcValueBinder() {
    return settled().getBinder(getJavaTypeDescriptor());
  }

  @Override
  public ValueExtractor<T> getJdbcValueExtractor() {
    return settled().getExtractor(getJavaTypeDescriptor());
  }

  @Override
  public JdbcLiteralFormatter<T> getJdbcLiteralFormatter() {
    return settled().getJdbcLiteralFormatter(getJavaTypeDescriptor());
  }
}
