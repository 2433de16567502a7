package dev.idgen.internal.persistence.mybatis;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.apache.ibatis.executor.keygen.NoKeyGenerator;
import org.apache.ibatis.executor.keygen.SelectKeyGenerator;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.session.Configuration;
import org.springframework.util.StringUtils;

/**
 * Keeps an entity's ID equal to its row's. A statement's own key generator would overwrite the ID:
 * {@code selectKey} with a sequence's value, and {@code useGeneratedKeys} with whatever the driver
 * reports. So it is left out if the SQL inserts the ID. If the SQL does not, the user is warned.
 */
final class InsertStatement {
  private static final Log LOG = LogFactory.getLog(InsertStatement.class);

  private final MappedStatement statement;
  private final MappedStatement withoutKeyGenerator;
  private final List<String> keyProperties;

  /** Dynamic SQL is judged by its first call. */
  private final Map<String, Boolean> usedProperties = new ConcurrentHashMap<>();

  private final Set<String> reported = ConcurrentHashMap.newKeySet();

  InsertStatement(MappedStatement statement) {
    this.statement = statement;
    this.keyProperties = keyPropertiesOf(statement);
    this.withoutKeyGenerator =
        new MappedStatement.Builder(
                statement.getConfiguration(),
                statement.getId(),
                statement.getSqlSource(),
                statement.getSqlCommandType())
            .keyGenerator(NoKeyGenerator.INSTANCE)
            .resource(statement.getResource())
            .parameterMap(statement.getParameterMap())
            .statementType(statement.getStatementType())
            .timeout(statement.getTimeout())
            .cache(statement.getCache())
            .flushCacheRequired(statement.isFlushCacheRequired())
            .databaseId(statement.getDatabaseId())
            .lang(statement.getLang())
            .build();
  }

  private static List<String> keyPropertiesOf(MappedStatement statement) {
    Configuration configuration = statement.getConfiguration();
    String selectKey = statement.getId() + SelectKeyGenerator.SELECT_KEY_SUFFIX;
    MappedStatement source =
        configuration.hasStatement(selectKey, false)
            ? configuration.getMappedStatement(selectKey, false)
            : statement;
    return Stream.ofNullable(source.getKeyProperties())
        .flatMap(Stream::of)
        .map(path -> StringUtils.unqualify(path).trim())
        .toList();
  }

  /** Returns the same instance each time, because MyBatis starts a new batch for another. */
  MappedStatement withoutKeyGenerator() {
    return withoutKeyGenerator;
  }

  /** Returns whether the key generator sets only one property, and the SQL inserts that one. */
  boolean insertsKeyAmong(List<AnnotatedProperty> properties, Object parameter) {
    return keyProperties.size() == 1
        && properties.stream()
            .anyMatch(each -> keyProperties.contains(each.name()) && uses(each, parameter));
  }

  void warnOfUnused(List<AnnotatedProperty> generated, Object parameter) {
    for (AnnotatedProperty property : generated) {
      if (!uses(property, parameter) && reported.add(property.name())) {
        LOG.warn(
            ("The MyBatis statement %s does not use the generated value of %s, so that value is not"
                    + " stored. Add #{%s} to the INSERT, or remove the ID annotation.")
                .formatted(statement.getId(), property.attribute().name(), property.name()));
      }
    }
  }

  private boolean uses(AnnotatedProperty property, Object parameter) {
    return usedProperties.computeIfAbsent(
        property.name(),
        name ->
            statement.getBoundSql(parameter).getParameterMappings().stream()
                .flatMap(mapping -> Stream.of(mapping.getProperty().split("\\.")))
                .anyMatch(name::equals));
  }
}
