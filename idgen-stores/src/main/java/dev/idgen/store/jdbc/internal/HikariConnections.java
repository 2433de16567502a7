package dev.idgen.store.jdbc.internal;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.util.DriverDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Connections with the settings of a Hikari pool. It applies those only where they are all there is
 * to a connection: one that missed a wrapper's schema or a provider's login could find another
 * table, and so repeat a lease or a range.
 */
final class HikariConnections {
  private static final Pattern DATABASE_OF_ONE_CONNECTION =
      Pattern.compile("jdbc:(h2:mem:(;.*)?|sqlite:(\\?.*|.*(:memory:|mode=memory).*)?)");
  private static final Pattern SETTING = Pattern.compile("(?i)\\s*SET\\s");
  private static final boolean HIKARI_HAS_PROVIDERS =
      Stream.of(HikariDataSource.class.getMethods())
          .anyMatch(method -> method.getName().equals("getCredentialsProvider"));

  private HikariConnections() {}

  /**
   * With auto-commit off, HikariCP leaves a new connection's settings uncommitted, so on PostgreSQL
   * the application's first rollback undoes them. They are set again, if that can do no harm.
   */
  static Connection pooled(DataSource dataSource) throws SQLException {
    HikariDataSource pool = (HikariDataSource) dataSource;
    Connection connection = dataSource.getConnection();
    if (pool.isAutoCommit()) {
      return connection;
    }
    String initSql = pool.getConnectionInitSql();
    return setUp(
        connection, pool, initSql != null && SETTING.matcher(initSql).lookingAt() ? initSql : null);
  }

  /** Every pooled connection may be held by a transaction that waits for this one's result. */
  static Connection besideThePool(DataSource dataSource) throws SQLException {
    HikariDataSource pool = (HikariDataSource) dataSource;
    if (!canBeCopied(pool)) {
      return pooled(dataSource);
    }
    try {
      DataSource driver =
          new DriverDataSource(
              pool.getJdbcUrl(),
              pool.getDriverClassName(),
              pool.getDataSourceProperties(),
              pool.getUsername(),
              pool.getPassword());
      return setUp(driver.getConnection(), pool, pool.getConnectionInitSql());
    } catch (SQLException e) {
      return pooled(dataSource); // The server may have no room for one more.
    }
  }

  private static boolean canBeCopied(HikariDataSource pool) {
    return pool.getJdbcUrl() != null
        && !DATABASE_OF_ONE_CONNECTION.matcher(pool.getJdbcUrl()).matches()
        && pool.getDataSource() == null
        && pool.getDataSourceClassName() == null
        && !(HIKARI_HAS_PROVIDERS && pool.getCredentialsProvider() != null);
  }

  private static Connection setUp(
      Connection connection, HikariDataSource pool, @Nullable String initSql) throws SQLException {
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
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }
}
