package dev.idgen.internal.persistence.mybatis;

import dev.idgen.internal.persistence.AttributeIds;
import dev.idgen.internal.persistence.GeneratedAttribute;
import dev.idgen.internal.persistence.mybatis.InsertStatement.Slot;
import java.util.List;
import java.util.Map;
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
      List<Slot> slots = slotsIn(parameter);
      if (!slots.isEmpty()) {
        List<Slot> generated = slots.stream().filter(this::isUnset).toList();
        generated.forEach(this::fill);
        InsertStatement insert = inserts.computeIfAbsent(statement, InsertStatement::new);
        insert.warnOfUnused(generated, parameter);
        arguments[0] = insert.statementFor(slots, parameter);
      }
    }
    return invocation.proceed();
  }

  List<AnnotatedProperty> propertiesOf(Class<?> type) {
    return properties.computeIfAbsent(type, unused -> AnnotatedProperty.allOf(type, ids));
  }

  private List<Slot> slotsIn(@Nullable Object parameter) {
    return Parameters.objectsIn(parameter).stream()
        .flatMap(
            entity ->
                propertiesOf(entity.getClass()).stream()
                    .map(property -> new Slot(entity, property)))
        .toList();
  }

  /** MyBatis does not say which property is the key, so no property keeps a 0. */
  private boolean isUnset(Slot slot) {
    Object value = configuration.newMetaObject(slot.entity()).getValue(slot.property().name());
    GeneratedAttribute attribute = slot.property().attribute();
    return attribute.isUnset(value) || attribute.isZero(value);
  }

  private void fill(Slot slot) {
    MetaObject entity = configuration.newMetaObject(slot.entity());
    entity.setValue(slot.property().name(), slot.property().attribute().generator().nextId());
  }
}
