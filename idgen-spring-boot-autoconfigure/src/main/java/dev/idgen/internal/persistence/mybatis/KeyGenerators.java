package dev.idgen.internal.persistence.mybatis;

import java.sql.Statement;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.ibatis.executor.BatchExecutor;
import org.apache.ibatis.executor.Executor;
import org.apache.ibatis.executor.keygen.Jdbc3KeyGenerator;
import org.apache.ibatis.executor.keygen.KeyGenerator;
import org.apache.ibatis.executor.keygen.NoKeyGenerator;
import org.apache.ibatis.executor.keygen.SelectKeyGenerator;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.session.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * What a statement's own key generator may do once the SQL inserts a generated key. A sequence, a
 * session's last ID and a driver's arithmetic would all overwrite it with a key that the row does
 * not have. But an upsert may hit a row that has another key, so what names that row is kept.
 */
final class KeyGenerators {
  private static final Pattern ON_CONFLICT = Pattern.compile("(?i)\\bDO\\s+UPDATE\\b");
  private static final Pattern ON_DUPLICATE = Pattern.compile("(?i)\\bON\\s+DUPLICATE\\s+KEY\\b");

  private final MappedStatement statement;
  private final @Nullable MappedStatement selectKey;
  private final List<String> properties;

  // Each variant is made once, because MyBatis starts a new batch for another instance.
  private final MappedStatement without;
  private final MappedStatement withLookup;
  private final MappedStatement withReportedKey;

  KeyGenerators(MappedStatement statement) {
    this.statement = statement;
    Configuration configuration = statement.getConfiguration();
    String name = statement.getId() + SelectKeyGenerator.SELECT_KEY_SUFFIX;
    selectKey =
        configuration.hasStatement(name, false)
            ? configuration.getMappedStatement(name, false)
            : null;
    properties =
        Stream.ofNullable((selectKey == null ? statement : selectKey).getKeyProperties())
            .flatMap(Stream::of)
            .map(String::trim)
            .toList();
    without = with(NoKeyGenerator.INSTANCE);
    withLookup = with(new AfterOnly(statement.getKeyGenerator()));
    withReportedKey = with(new ReportedKey());
  }

  /** Returns the properties that the statement's own generator sets. */
  List<String> properties() {
    return properties;
  }

  MappedStatement besideAnInsertedKey(Object parameter, boolean oneRow) {
    // A query with parameters looks the row up. One without them can only read a counter.
    if (selectKey != null && !selectKey.getBoundSql(parameter).getParameterMappings().isEmpty()) {
      return withLookup;
    }
    if (statement.getKeyGenerator() instanceof NoKeyGenerator) {
      return statement;
    }
    String sql = statement.getBoundSql(parameter).getSql();
    if (selectKey == null && ON_CONFLICT.matcher(sql).find()) {
      return statement;
    }
    return oneRow && ON_DUPLICATE.matcher(sql).find() ? withReportedKey : without;
  }

  private MappedStatement with(KeyGenerator generator) {
    return new MappedStatement.Builder(
            statement.getConfiguration(),
            statement.getId(),
            statement.getSqlSource(),
            statement.getSqlCommandType())
        .keyGenerator(generator)
        .keyProperty(String.join(",", properties))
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

  private record AfterOnly(KeyGenerator own) implements KeyGenerator {
    @Override
    public void processBefore(Executor executor, MappedStatement ms, Statement sql, Object row) {}

    @Override
    public void processAfter(Executor executor, MappedStatement ms, Statement sql, Object row) {
      own.processAfter(executor, ms, sql, row);
    }
  }

  /**
   * Takes the key that MySQL reports for this very statement. It reports none for some rows, so in
   * a batch the keys could go to the wrong entities.
   */
  private static final class ReportedKey extends Jdbc3KeyGenerator {
    @Override
    public void processAfter(Executor executor, MappedStatement ms, Statement sql, Object row) {
      if (!(executor instanceof BatchExecutor)) {
        super.processAfter(executor, ms, sql, row);
      }
    }
  }
}
