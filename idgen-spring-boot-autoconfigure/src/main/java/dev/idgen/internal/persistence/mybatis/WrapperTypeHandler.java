package dev.idgen.internal.persistence.mybatis;

import static java.util.Objects.requireNonNullElseGet;

import dev.idgen.internal.persistence.StoredIds;
import dev.idgen.internal.wrapper.StoredId;
import dev.idgen.internal.wrapper.WrapperType;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.type.JdbcType;
import org.apache.ibatis.type.TypeHandler;
import org.apache.ibatis.type.TypeHandlerRegistry;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/** Stores an {@code @IdWrapper} with the type handler of its column's value. */
public final class WrapperTypeHandler implements TypeHandler<Object> {
  /** Its parameter is a {@code Class} in MyBatis 3.5, and a {@code Type} in 3.6. */
  static final Method GET_TYPE_HANDLER =
      Stream.of(Class.class, Type.class)
          .map(key -> ReflectionUtils.findMethod(TypeHandlerRegistry.class, "getTypeHandler", key))
          .filter(Objects::nonNull)
          .findFirst()
          .orElseThrow();

  private final StoredId stored;
  private final TypeHandlerRegistry handlers;

  private WrapperTypeHandler(StoredId stored, TypeHandlerRegistry handlers) {
    this.stored = stored;
    this.handlers = handlers;
  }

  /** Registers a handler for each wrapper that the application has none for. */
  @SuppressWarnings("unchecked")
  public static void register(
      Collection<WrapperType> wrappers, Configuration configuration, StoredIds ids) {
    TypeHandlerRegistry handlers = configuration.getTypeHandlerRegistry();
    for (WrapperType wrapper : wrappers) {
      if (find(handlers, wrapper.type()) == null) {
        handlers.register(
            (Class<Object>) wrapper.type(),
            new WrapperTypeHandler(ids.of(wrapper.type()), handlers));
      }
    }
  }

  /** Returns whether a type has a handler, in MyBatis 3.5 and 3.6 alike. */
  static boolean isHandled(Configuration configuration, Class<?> type) {
    return find(configuration.getTypeHandlerRegistry(), type) != null;
  }

  @Override
  public void setParameter(
      PreparedStatement statement, int index, @Nullable Object id, @Nullable JdbcType type)
      throws SQLException {
    values().setParameter(statement, index, stored.toColumn(id), type);
  }

  @Override
  public @Nullable Object getResult(ResultSet row, String column) throws SQLException {
    return wrap(values().getResult(row, column));
  }

  @Override
  public @Nullable Object getResult(ResultSet row, int column) throws SQLException {
    return wrap(values().getResult(row, column));
  }

  @Override
  public @Nullable Object getResult(CallableStatement call, int index) throws SQLException {
    return wrap(values().getResult(call, index));
  }

  private @Nullable Object wrap(@Nullable Object value) {
    return value == null ? null : stored.fromColumn(value);
  }

  /**
   * MyBatis has no handler for {@code UUID}, and the application may add its own after this one.
   */
  private TypeHandler<Object> values() {
    return requireNonNullElseGet(
        find(handlers, stored.columnType()), () -> new UuidHandler(stored.type()));
  }

  @SuppressWarnings("unchecked")
  private static @Nullable TypeHandler<Object> find(TypeHandlerRegistry handlers, Class<?> type) {
    return (TypeHandler<Object>) ReflectionUtils.invokeMethod(GET_TYPE_HANDLER, handlers, type);
  }
}
