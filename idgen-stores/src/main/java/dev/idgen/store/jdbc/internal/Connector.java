package dev.idgen.store.jdbc.internal;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Lends connections to a store. */
interface Connector {
  interface Use<T> {
    T with(Connection connection) throws SQLException;
  }

  interface Source {
    Connection open() throws SQLException;
  }

  <T> T withConnection(Use<T> use) throws SQLException;

  /** Returns whether a pool selects a schema with a setting that its connections can lose. */
  default boolean selectsSchema() {
    return false;
  }

  /** Applies that setting again. */
  default void selectSchema(Connection connection) throws SQLException {}

  default void disconnect() {}

  static Connector borrowing(Source source) {
    return new Connector() {
      @Override
      public <T> T withConnection(Use<T> use) throws SQLException {
        try (Connection connection = source.open()) {
          return use.with(connection);
        }
      }
    };
  }

  static Connector to(DataSource dataSource) {
    return isHikari(dataSource)
        ? new HikariConnector(dataSource)
        : borrowing(dataSource::getConnection);
  }

  /**
   * A connection of our own is not kept to an embedded database, and a heartbeat is too frequent to
   * open one.
   */
  static Connector forLeases(DataSource dataSource) {
    return isHikari(dataSource) && new HikariConnector(dataSource).isEmbedded()
        ? borrowing(dataSource::getConnection)
        : to(dataSource);
  }

  /** Compares names, since HikariCP is optional. A subclass might select another schema. */
  private static boolean isHikari(DataSource dataSource) {
    return dataSource.getClass().getName().equals("com.zaxxer.hikari.HikariDataSource");
  }
}
