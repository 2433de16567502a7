package dev.idgen.store.jdbc.internal;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** The source of a store's connections. */
interface Connector {
  Connection connect() throws SQLException;

  static Connector pooled(DataSource dataSource) {
    return isHikari(dataSource)
        ? () -> HikariConnections.pooled(dataSource)
        : dataSource::getConnection;
  }

  /** Falls back to the pool if a connection outside it might see different tables. */
  static Connector besideThePool(DataSource dataSource) {
    return isHikari(dataSource)
        ? () -> HikariConnections.besideThePool(dataSource)
        : dataSource::getConnection;
  }

  /** Compares names, since HikariCP is optional. A subclass might select another schema. */
  private static boolean isHikari(DataSource dataSource) {
    return dataSource.getClass().getName().equals("com.zaxxer.hikari.HikariDataSource");
  }
}
