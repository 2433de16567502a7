package dev.idgen.internal.persistence.mybatis;

import dev.idgen.IdConfigurationException;
import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Set;
import java.util.UUID;
import org.apache.ibatis.type.JdbcType;
import org.apache.ibatis.type.ObjectTypeHandler;
import org.jspecify.annotations.Nullable;

/**
 * Leaves a UUID to the driver, since MyBatis has no handler for it. MySQL and MariaDB may keep one
 * as text or as bytes, and only the application knows which.
 */
final class UuidHandler extends ObjectTypeHandler {
  private static final Set<String> AMBIGUOUS = Set.of("MySQL", "MariaDB");

  private final Class<?> wrapper;

  UuidHandler(Class<?> wrapper) {
    this.wrapper = wrapper;
  }

  @Override
  public void setNonNullParameter(PreparedStatement statement, int index, Object id, JdbcType type)
      throws SQLException {
    if (AMBIGUOUS.contains(statement.getConnection().getMetaData().getDatabaseProductName())) {
      throw refusal();
    }
    super.setNonNullParameter(statement, index, id, type);
  }

  @Override
  public @Nullable Object getNullableResult(ResultSet row, String column) throws SQLException {
    return checked(row.getObject(column));
  }

  @Override
  public @Nullable Object getNullableResult(ResultSet row, int column) throws SQLException {
    return checked(row.getObject(column));
  }

  @Override
  public @Nullable Object getNullableResult(CallableStatement call, int index) throws SQLException {
    return checked(call.getObject(index));
  }

  private @Nullable Object checked(@Nullable Object value) {
    if (value != null && !(value instanceof UUID)) {
      throw refusal();
    }
    return value;
  }

  private IdConfigurationException refusal() {
    return new IdConfigurationException(
        "MyBatis does not know whether this database keeps the UUID of %s as text or as bytes."
            .formatted(wrapper.getName()),
        "Register a type handler for java.util.UUID that suits your columns. Typed IDs use it.");
  }
}
