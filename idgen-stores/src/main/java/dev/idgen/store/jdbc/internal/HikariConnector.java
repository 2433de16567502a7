package dev.idgen.store.jdbc.internal;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.util.DriverDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Connections from a HikariCP pool, and connections outside it with the same settings. Those are
 * opened only if the settings are all there is to a connection: one that missed a provider's login
 * could find another table, and so repeat a lease or a range.
 */
final class HikariConnector implements Connector {
  private static final Pattern DATABASE_OF_ONE_CONNECTION =
      Pattern.compile("jdbc:(h2:mem:(;.*)?|sqlite:(\\?.*|.*(:memory:|mode=memory).*)?)");
  private static final Pattern SETTING = Pattern.compile("(?i)\\s*SET\\s");
  private static final boolean HIKARI_HAS_PROVIDERS =
      Stream.of(HikariDataSource.class.getMethods())
          .anyMatch(method -> method.getName().equals("getCredentialsProvider"));

  private final HikariDataSource pool;
  private final SearchPath searchPath = new SearchPath();

  HikariConnector(DataSource pool) {
    this.pool = (HikariDataSource) pool;
  }

  /**
   * With auto-commit off, HikariCP leaves a new connection's settings uncommitted, so on PostgreSQL
   * the application's first rollback undoes them. They are applied again, if that is harmless.
   */
  @Override
  public <T> T withConnection(Use<T> use) throws SQLException {
    try (Connection connection = pool.getConnection()) {
      if (!pool.isAutoCommit()) {
        String initSql = pool.getConnectionInitSql();
        setUp(connection, initSql != null && SETTING.matcher(initSql).lookingAt() ? initSql : null);
      }
      return use.with(connection);
    }
  }

  @Override
  public boolean selectSchema(Sql sql) throws SQLException {
    return isPostgreSql() && searchPath.select(sql, pool.getSchema(), pool.getConnectionInitSql());
  }

  boolean isWritableServer() {
    return !pool.isReadOnly() && !SqlDatabase.isEmbedded(pool.getJdbcUrl());
  }

  /** A pool that has not started comes first, in case the server has room for only one of us. */
  boolean canConnectOutside() {
    return pool.isRunning()
        && pool.getJdbcUrl() != null
        && !DATABASE_OF_ONE_CONNECTION.matcher(pool.getJdbcUrl()).matches()
        && pool.getDataSource() == null
        && pool.getDataSourceClassName() == null
        && !(HIKARI_HAS_PROVIDERS && pool.getCredentialsProvider() != null);
  }

  Connection connectOutside() throws SQLException {
    Properties settings = new Properties();
    settings.putAll(pool.getDataSourceProperties());
    if (isPostgreSql()) {
      // This driver ignores the login timeout, and would wait for a silent server for ever.
      settings.putIfAbsent("socketTimeout", Integer.toString(SqlDatabase.TIMEOUT_SECONDS));
    }
    Connection connection =
        new DriverDataSource(
                pool.getJdbcUrl(),
                pool.getDriverClassName(),
                settings,
                pool.getUsername(),
                pool.getPassword())
            .getConnection();
    try {
      setUp(connection, pool.getConnectionInitSql());
      return connection;
    } catch (SQLException | RuntimeException e) {
      connection.close();
      throw e;
    }
  }

  boolean hasConnections() {
    return pool.getHikariPoolMXBean().getTotalConnections() > 0;
  }

  boolean hasIdleConnections() {
    return pool.getHikariPoolMXBean().getIdleConnections() > 0;
  }

  private boolean isPostgreSql() {
    return String.valueOf(pool.getJdbcUrl()).startsWith("jdbc:postgresql:");
  }

  private void setUp(Connection connection, @Nullable String initSql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      if (pool.getCatalog() != null) {
        connection.setCatalog(pool.getCatalog());
      }
      if (pool.getSchema() != null) {
        connection.setSchema(pool.getSchema());
      }
      if (initSql != null) {
        statement.execute(initSql);
      }
    }
  }
}
