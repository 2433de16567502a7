package dev.idgen.store.jdbc.internal;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Classifies database errors: by SQL state, by state and vendor code where the state is too broad,
 * and by text where there is neither, as with SQLite and ShardingSphere.
 */
public final class SqlErrors {
  /** PostgreSQL; MySQL and H2; SQL Server; Derby; Db2; Oracle. */
  private static final Set<String> MISSING =
      Set.of(
          "42P01", "42S02", "42S03", "42S04", "S0002/208", "42X05", "42Y07", "42704", "42000/942");

  private static final Pattern MISSING_TEXT =
      Pattern.compile("(?is)no such table|idgen_\\w+.*(not exist|not found|not in the database)");

  /** MySQL and HSQLDB do not tell a user whether a table that is closed to it exists. */
  private static final Set<String> MISSING_OR_DENIED = Set.of("42000/1142", "42501/-5501");

  /** The standard's state; MySQL; H2; SQL Server. */
  private static final Set<String> READ_ONLY =
      Set.of("25006", "HY000/1290", "HY000/1836", "90097", "S0002/3906");

  /** MariaDB's conflict under snapshot isolation. */
  private static final Set<String> CHANGED_SINCE_READ = Set.of("HY000/1020");

  /** HikariCP, DBCP and Druid. */
  private static final Pattern CLOSED_POOL = Pattern.compile("(?i)data ?source .*closed");

  private SqlErrors() {}

  /**
   * Returns a statement's error, as an {@link UnusableTableException} if it is about the table. An
   * error from connecting must not come here: MySQL's connection limit has the state 42000 too.
   */
  public static SQLException ofStatement(SQLException e) {
    if (isReadOnly(e)) {
      return e;
    }
    if (isOneOf(e, MISSING) || isOneOf(e, MISSING_OR_DENIED) || saysMissing(e)) {
      return new UnusableTableException(e, false);
    }
    return hasState(e, "42501") ? new UnusableTableException(e, true) : e;
  }

  static boolean isReadOnly(SQLException e) {
    return isOneOf(e, READ_ONLY) || sqliteSays(e, "SQLITE_READONLY");
  }

  static boolean isClosedPool(SQLException e) {
    return e.getSQLState() == null && CLOSED_POOL.matcher(String.valueOf(e.getMessage())).find();
  }

  /** Whether another transaction was first: a duplicate key, or a conflict that undid ours. */
  public static boolean isLostRace(SQLException e) {
    return hasState(e, "23")
        || hasState(e, "40")
        || isOneOf(e, CHANGED_SINCE_READ)
        || sqliteSays(e, "SQLITE_CONSTRAINT");
  }

  /** Whether an error is an answer that a store expects, from a connection that is sound. */
  static boolean isRoutine(SQLException e) {
    return isLostRace(e) || (e instanceof UnusableTableException table && !table.tableExists);
  }

  /** Whether a statement is too much for the server, a proxy's parser or this user's rights. */
  static boolean isUnsupported(SQLException e) {
    boolean unclassified = e.getSQLState() == null || hasState(e, "HY");
    return hasState(e, "0A") || hasState(e, "42") || (unclassified && !isUnreachable(e));
  }

  /** Whether the server is down, starting or stopping, as opposed to refusing this login. */
  static boolean isUnreachable(SQLException e) {
    return hasState(e, "57P")
        || Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause)
            .anyMatch(IOException.class::isInstance);
  }

  private static boolean saysMissing(SQLException e) {
    return (e.getSQLState() == null || hasState(e, "42"))
        && MISSING_TEXT.matcher(String.valueOf(e.getMessage())).find();
  }

  private static boolean isOneOf(SQLException e, Set<String> errors) {
    String state = String.valueOf(e.getSQLState());
    return errors.contains(state) || errors.contains(state + "/" + e.getErrorCode());
  }

  private static boolean hasState(SQLException e, String prefix) {
    return e.getSQLState() != null && e.getSQLState().startsWith(prefix);
  }

  private static boolean sqliteSays(SQLException e, String words) {
    return e.getSQLState() == null && String.valueOf(e.getMessage()).contains(words);
  }
}
