package dev.idgen.store.jdbc.internal;

import java.sql.SQLException;

/**
 * Tells what a database meant by an error: by its SQL state, or for SQLite, which has none, its
 * text.
 */
final class SqlErrors {
  private static final int HSQLDB_MISSING_OR_CLOSED = -5501;

  private SqlErrors() {}

  /** Class 42 is "no such object, or no right to it"; S0002 is SQL Server's "no such object". */
  static boolean isMissingTable(SQLException e) {
    return hasState(e, "42") || hasState(e, "S0002") || sqliteSays(e, "no such table");
  }

  /** Whether the table is known to be there, and closed to this user. */
  static boolean isClosedTable(SQLException e) {
    return hasState(e, "42501") && e.getErrorCode() != HSQLDB_MISSING_OR_CLOSED;
  }

  /**
   * Whether another transaction got there first: a duplicate key, or a conflict that undid ours.
   */
  static boolean isLostRace(SQLException e) {
    return hasState(e, "23") || hasState(e, "40") || sqliteSays(e, "SQLITE_CONSTRAINT");
  }

  private static boolean hasState(SQLException e, String prefix) {
    return e.getSQLState() != null && e.getSQLState().startsWith(prefix);
  }

  private static boolean sqliteSays(SQLException e, String words) {
    return e.getSQLState() == null && String.valueOf(e.getMessage()).contains(words);
  }
}
