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

  /**
   * Selects the pool's schema for the current transaction, if a pooler may have dropped it.
   *
   * @return whether that was necessary
   */
  default boolean selectSchema(Sql sql) throws SQLException {
    return false;
  }

  /** Keeps a dedicated connection open between uses, until {@link #disconnect}. */
  default void keepOpen() {}

  default void disconnect() {}

  static Connector of(Source source) {
    return new Connector() {
      @Override
      public <T> T withConnection(Use<T> use) throws SQLException {
        try (Connection connection = source.open()) {
          return use.with(connection);
        }
      }
    };
  }

  /** Every pooled connection may be held by a transaction that is waiting for an ID. */
  static Connector forRanges(DataSource dataSource) {
    return isHikari(dataSource)
        ? new DedicatedConnection(new HikariConnector(dataSource))
        : of(dataSource::getConnection);
  }

  /** A heartbeat must not wait in the pool's queue, nor for the pool to reconnect. */
  static Connector forLeases(DataSource dataSource) {
    if (!isHikari(dataSource)) {
      return of(dataSource::getConnection);
    }
    HikariConnector pool = new HikariConnector(dataSource);
    return pool.isWritableServer() ? new DedicatedConnection(pool) : pool;
  }

  /** Compares names, since HikariCP is optional. A subclass might select another schema. */
  private static boolean isHikari(DataSource dataSource) {
    return dataSource.getClass().getName().equals("com.zaxxer.hikari.HikariDataSource");
  }
}
