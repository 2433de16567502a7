package dev.idgen.internal.persistence.mybatis;

import dev.idgen.internal.persistence.AttributeIds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.ibatis.executor.Executor;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.mapping.SqlCommandType;
import org.apache.ibatis.plugin.Interceptor;
import org.apache.ibatis.plugin.Intercepts;
import org.apache.ibatis.plugin.Invocation;
import org.apache.ibatis.plugin.Signature;
import org.apache.ibatis.reflection.MetaObject;
import org.apache.ibatis.session.Configuration;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ConcurrentReferenceHashMap;

/**
 * Fills the entities among the parameters of an insert. It runs before dynamic SQL is evaluated,
 * and before MyBatis-Plus assigns its own ID to a key that is still unset.
 */
@Intercepts(
    @Signature(
        type = Executor.class,
        method = "update",
        args = {MappedStatement.class, Object.class}))
public final class IdInterceptor implements Interceptor {
  private final Configuration configuration;
  private final AttributeIds ids;
  private final Map<Class<?>, List<AnnotatedProperty>> properties = new ConcurrentHashMap<>();

  /** The references are soft, because another plugin may create a statement for each call. */
  private final Map<MappedStatement, InsertStatement> inserts = new ConcurrentReferenceHashMap<>();

  IdInterceptor(Configuration configuration, AttributeIds ids) {
    this.configuration = configuration;
    this.ids = ids;
  }

  @Override
  public Object intercept(Invocation invocation) throws Throwable {
    Object[] arguments = invocation.getArgs();
    MappedStatement statement = (MappedStatement) arguments[0];
    Object parameter = arguments[1];
    if (statement.getSqlCommandType() == SqlCommandType.INSERT) {
      List<AnnotatedProperty> generated = new ArrayList<>();
      List<AnnotatedProperty> assigned = new ArrayList<>();
      fill(parameter, Collections.newSetFromMap(new IdentityHashMap<>()), generated, assigned);
      if (!generated.isEmpty() || !assigned.isEmpty()) {
        InsertStatement insert = inserts.computeIfAbsent(statement, InsertStatement::new);
        insert.warnOfUnused(generated, parameter);
        if (insert.insertsKeyAmong(generated, parameter)
            || insert.insertsKeyAmong(assigned, parameter)) {
          arguments[0] = insert.withoutKeyGenerator();
        }
      }
    }
    return invocation.proceed();
  }

  List<AnnotatedProperty> propertiesOf(Class<?> type) {
    return properties.computeIfAbsent(type, unused -> AnnotatedProperty.allOf(type, ids));
  }

  /** MyBatis passes several parameters as a map, which holds each of them under several names. */
  private void fill(
      @Nullable Object value,
      Set<Object> seen,
      List<AnnotatedProperty> generated,
      List<AnnotatedProperty> assigned) {
    if (value == null || !seen.add(value)) {
      return;
    }
    for (Object element : elementsOf(value)) {
      fill(element, seen, generated, assigned);
    }
    for (AnnotatedProperty property : propertiesOf(value.getClass())) {
      MetaObject entity = configuration.newMetaObject(value);
      if (property.attribute().isUnset(entity.getValue(property.name()))) {
        entity.setValue(property.name(), property.attribute().generator().nextId());
        generated.add(property);
      } else {
        assigned.add(property);
      }
    }
  }

  private static Collection<?> elementsOf(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.values();
    }
    if (value instanceof Object[] array) {
      return Arrays.asList(array);
    }
    return value instanceof Collection<?> collection ? collection : List.of();
  }
}
