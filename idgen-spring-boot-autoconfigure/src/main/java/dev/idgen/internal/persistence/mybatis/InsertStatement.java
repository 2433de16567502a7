package dev.idgen.internal.persistence.mybatis;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.apache.ibatis.mapping.BoundSql;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.mapping.ParameterMapping;
import org.apache.ibatis.reflection.MetaObject;
import org.apache.ibatis.reflection.property.PropertyTokenizer;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/**
 * Keeps an entity's ID equal to its row's. If the SQL inserts the ID, {@link KeyGenerators} decides
 * whether anything may overwrite it. If the SQL does not, the user is warned.
 */
final class InsertStatement {
  private static final Log LOG = LogFactory.getLog(InsertStatement.class);

  /** An annotated property of one entity. */
  record Slot(Object entity, AnnotatedProperty property) {}

  private final MappedStatement statement;
  private final KeyGenerators keys;

  /** Dynamic SQL is judged by its first call. */
  private final Map<AnnotatedProperty, Boolean> insertedKeys = new ConcurrentHashMap<>();

  private final Set<AnnotatedProperty> checked = ConcurrentHashMap.newKeySet();

  InsertStatement(MappedStatement statement) {
    this.statement = statement;
    this.keys = new KeyGenerators(statement);
  }

  /** Returns the statement to run, which differs at most in its key generator. */
  MappedStatement statementFor(List<Slot> slots, Object parameter) {
    if (!insertsKeyAmong(slots, parameter)) {
      return statement;
    }
    long rows = slots.stream().filter(slot -> isKey(slot.property())).count();
    return keys.besideAnInsertedKey(parameter, rows == 1);
  }

  private boolean isKey(AnnotatedProperty property) {
    return property.name().equals(StringUtils.unqualify(keys.properties().get(0)));
  }

  /** Returns whether the key generator sets only one property, and the SQL inserts that one. */
  private boolean insertsKeyAmong(List<Slot> slots, Object parameter) {
    if (keys.properties().size() != 1) {
      return false;
    }
    String key = keys.properties().get(0);
    Set<Object> targets = Collections.newSetFromMap(new IdentityHashMap<>());
    targets.addAll(Parameters.objectsIn(keyTarget(key, parameter)));
    return slots.stream()
        .filter(slot -> isKey(slot.property()))
        .filter(slot -> targets.contains(slot.entity()))
        .findFirst()
        .map(slot -> insertedKeys.computeIfAbsent(slot.property(), unused -> uses(slot, parameter)))
        .orElse(false);
  }

  /** Returns the entity, or the collection of them, whose key the statement sets. */
  private @Nullable Object keyTarget(String key, Object parameter) {
    int dot = key.lastIndexOf('.');
    if (dot < 0) {
      return Parameters.areSeveral(parameter) ? null : parameter;
    }
    return valueAt(key.substring(0, dot), parameter);
  }

  void warnOfUnused(List<Slot> generated, Object parameter) {
    for (Slot slot : generated) {
      AnnotatedProperty property = slot.property();
      if (checked.add(property) && !uses(slot, parameter)) {
        LOG.warn(
            ("The MyBatis statement %s does not use the generated value of %s, so that value is not"
                    + " stored. Add #{%s} to the INSERT, or remove the ID annotation.")
                .formatted(statement.getId(), property.attribute().name(), property.name()));
      }
    }
  }

  /** Another parameter may have a property of the same name, so each path is followed. */
  private boolean uses(Slot slot, Object parameter) {
    BoundSql sql = statement.getBoundSql(parameter);
    for (ParameterMapping mapping : sql.getParameterMappings()) {
      List<String> path = List.of(mapping.getProperty().split("\\."));
      int at = path.indexOf(slot.property().name());
      if (at >= 0 && leadsTo(slot.entity(), path.subList(0, at), sql)) {
        return true;
      }
    }
    return false;
  }

  private boolean leadsTo(Object entity, List<String> steps, BoundSql sql) {
    Object parameter = sql.getParameterObject();
    String path = String.join(".", steps);
    if (steps.isEmpty()) {
      return parameter == entity;
    }
    if (sql.hasAdditionalParameter(path)) {
      return sql.getAdditionalParameter(path) == entity;
    }
    // A name that no parameter has is the item of a foreach, which MyBatis 3.6 does not keep.
    return canRead(path, parameter) ? valueAt(path, parameter) == entity : steps.size() == 1;
  }

  private @Nullable Object valueAt(String path, Object parameter) {
    return canRead(path, parameter)
        ? statement.getConfiguration().newMetaObject(parameter).getValue(path)
        : null;
  }

  private boolean canRead(String path, Object parameter) {
    MetaObject values = statement.getConfiguration().newMetaObject(parameter);
    return values.hasGetter(new PropertyTokenizer(path).getName());
  }
}
