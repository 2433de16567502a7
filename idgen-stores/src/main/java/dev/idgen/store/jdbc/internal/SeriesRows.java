package dev.idgen.store.jdbc.internal;

import static dev.idgen.series.internal.SeriesStore.keyOf;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdUnavailableException;
import dev.idgen.series.SeriesDefinition.Reset;
import dev.idgen.series.internal.SeriesStore.Counter;
import dev.idgen.series.internal.SeriesStore.Revision;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.time.MonthDay;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** The two tables of number series, in format version 1, and the statements on them. */
final class SeriesRows {
  static final String REVISIONS = "idgen_series";
  static final String COUNTERS = "idgen_series_counter";

  private static final String NO_FISCAL_YEAR = "none";
  private static final String COLUMNS = " (series_name, scope_key, period_key, last_number)";
  private static final String KEY = " WHERE series_name = ? AND scope_key = ? AND period_key = ?";

  private SeriesRows() {}

  static String revisionColumns(Dialect dialect) {
    return "(series_name VARCHAR(48) NOT NULL, revision INTEGER NOT NULL, format_version INTEGER"
        + " NOT NULL, pattern_text VARCHAR(400) NOT NULL, reset_rule VARCHAR(16) NOT NULL,"
        + " fiscal_year_start VARCHAR(5) NOT NULL, code_key VARCHAR(64) NOT NULL, PRIMARY KEY"
        + " (series_name, revision))"
        + options(dialect);
  }

  /** A scope is bytes, because MySQL's collations equate texts that differ in trailing spaces. */
  static String counterColumns(Dialect dialect) {
    return "(series_name VARCHAR(48) NOT NULL, scope_key "
        + (dialect == Dialect.POSTGRESQL ? "BYTEA" : "VARBINARY(1020)")
        + " NOT NULL, period_key VARCHAR(16) NOT NULL, last_number BIGINT NOT NULL, PRIMARY KEY"
        + " (series_name, scope_key, period_key))"
        + options(dialect);
  }

  private static String options(Dialect dialect) {
    return switch (dialect) {
      case MYSQL -> " ENGINE=InnoDB DEFAULT CHARSET=utf8mb4";
      case POSTGRESQL, H2 -> "";
      case OTHER -> throw unsupported();
    };
  }

  static List<Revision> revisions(Statements sql, String table, String series) throws SQLException {
    return sql
        .queryPrimary(
            "SELECT format_version, pattern_text, reset_rule, fiscal_year_start, code_key FROM "
                + table
                + " WHERE series_name = ? ORDER BY revision",
            keyOf(series))
        .stream()
        .map(row -> revisionIn(row, series))
        .toList();
  }

  private static Revision revisionIn(String[] row, String series) {
    if (!row[0].equals("1")) {
      throw new IdUnavailableException(
          "The series '%s' has format version %s in %s, and this release supports only version 1."
              .formatted(series, row[0], REVISIONS),
          "Upgrade idgen.");
    }
    return new Revision(
        row[1],
        Reset.valueOf(row[2].toUpperCase(Locale.ROOT)),
        row[3].equals(NO_FISCAL_YEAR) ? null : MonthDay.parse("--" + row[3]),
        row[4]);
  }

  static int append(Statements sql, String table, String series, int number, Revision revision)
      throws SQLException {
    MonthDay fiscal = revision.fiscalYearStart();
    return sql.update(
        "INSERT INTO "
            + table
            + " (series_name, revision, format_version, pattern_text, reset_rule,"
            + " fiscal_year_start, code_key) VALUES (?, ?, 1, ?, ?, ?, ?)",
        keyOf(series),
        number,
        revision.pattern(),
        revision.reset().name().toLowerCase(Locale.ROOT),
        fiscal == null ? NO_FISCAL_YEAR : fiscal.toString().substring(2),
        revision.key());
  }

  /** Returns a counter's value, if it has a row. The suffix may lock it. */
  static OptionalLong read(Statements sql, String table, Counter counter, String suffix)
      throws SQLException {
    return valueIn(sql.query("SELECT last_number FROM " + table + KEY + suffix, keyAnd(counter)));
  }

  static int insert(Statements sql, String table, Counter counter, long value) throws SQLException {
    return sql.update(insertInto(table), keyAnd(counter, value));
  }

  /**
   * Returns whether MariaDB refuses to change a row that is newer than a transaction's snapshot.
   * That would fail the first number of each counter, whose row is committed just before.
   */
  static boolean checksSnapshots(Statements sql) throws SQLException {
    return sql.dialect() == Dialect.MYSQL
        && sql.query("SHOW VARIABLES LIKE 'innodb_snapshot_isolation'").stream()
            .anyMatch(row -> row[1].equals("ON"));
  }

  /**
   * Locks a counter, adds to it, raises it to a floor, and returns its new value. That depends on
   * nothing that the transaction has read, so it may turn off MariaDB's check of the snapshot.
   */
  static long change(
      Statements sql, String table, Counter counter, long add, long floor, boolean checksSnapshots)
      throws SQLException {
    long first = Math.max(add, floor);
    return switch (sql.dialect()) {
      case POSTGRESQL ->
          valueIn(
                  sql.query(
                      insertInto(table + " AS c")
                          + " ON CONFLICT (series_name, scope_key, period_key) DO UPDATE SET"
                          + " last_number = GREATEST(c.last_number + ?, ?) RETURNING last_number",
                      keyAnd(counter, first, add, floor)))
              .orElseThrow();
      case MYSQL -> {
        // LAST_INSERT_ID(expression) would save the query, but overwrite the caller's own key.
        sql.update(
            (checksSnapshots ? withoutSnapshotCheck(counter) : "")
                + insertInto(table)
                + " ON DUPLICATE KEY UPDATE last_number = GREATEST(last_number + ?, ?)",
            keyAnd(counter, first, add, floor));
        yield read(sql, table, counter, " FOR UPDATE").orElseThrow();
      }
      case H2 -> changeInH2(sql, table, counter, add, floor);
      case OTHER -> throw unsupported();
    };
  }

  /** MariaDB's driver sets a query timeout with the same prefix, and only the last one counts. */
  private static String withoutSnapshotCheck(Counter counter) {
    return "SET STATEMENT innodb_snapshot_isolation = OFF, max_statement_time = "
        + counter.series().lockTimeout().toSeconds()
        + " FOR ";
  }

  /** H2's MERGE fails in a race for a new row, and only WAIT bounds its wait for a lock. */
  private static long changeInH2(
      Statements sql, String table, Counter counter, long add, long floor) throws SQLException {
    String lock = " FOR UPDATE WAIT " + counter.series().lockTimeout().toSeconds();
    OptionalLong last = read(sql, table, counter, lock);
    if (last.isEmpty()) {
      try {
        insert(sql, table, counter, Math.max(add, floor));
        return Math.max(add, floor);
      } catch (SQLException e) {
        if (!"23505".equals(e.getSQLState())) {
          throw e;
        }
        last = read(sql, table, counter, lock);
        if (last.isEmpty()) {
          throw new SQLTransactionRollbackException(
              "The row is newer than the snapshot", "40001", e);
        }
      }
    }
    long next = Math.max(last.getAsLong() + add, floor);
    sql.update("UPDATE " + table + " SET last_number = " + next + KEY, keyAnd(counter));
    return next;
  }

  private static String insertInto(String table) {
    return "INSERT INTO " + table + COLUMNS + " VALUES (?, ?, ?, ?)";
  }

  private static Object[] keyAnd(Counter counter, Object... more) {
    return Stream.concat(
            Stream.<Object>of(
                keyOf(counter.series().name()), counter.scope().getBytes(UTF_8), counter.period()),
            Stream.of(more))
        .toArray();
  }

  private static OptionalLong valueIn(List<String[]> rows) {
    return rows.stream().mapToLong(row -> Long.parseLong(row[0])).findFirst();
  }

  private static IdConfigurationException unsupported() {
    return new IdConfigurationException(
        "Number series need PostgreSQL, MySQL, MariaDB or H2, but the DataSource is none of them.",
        "Keep the series in one of those, or use a range.");
  }
}
