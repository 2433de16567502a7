package dev.idgen.store.jdbc.internal;

import java.sql.SQLException;
import java.util.List;

/** Runs SQL with {@code ?} markers, through JDBC or R2DBC. */
public interface Statements {
  Dialect dialect();

  int update(String statement, Object... arguments) throws SQLException;

  /** Runs a query, which a proxy may send to a lagging replica. */
  List<String[]> query(String statement, Object... arguments) throws SQLException;

  /** Runs a query on the primary. */
  List<String[]> queryPrimary(String statement, Object... arguments) throws SQLException;

  /** Returns whether a query has any row, and transfers no more than one. */
  boolean hasRows(String statement, Object... arguments) throws SQLException;
}
