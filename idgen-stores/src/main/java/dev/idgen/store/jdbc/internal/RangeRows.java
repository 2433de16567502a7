package dev.idgen.store.jdbc.internal;

import dev.idgen.IdUnavailableException;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/** The statements on a table of ranges. A row's counter is its range's next free ID. */
record RangeRows(Statements sql, String table) {
  static final String DEFINITION =
      "(range_name VARCHAR(48) NOT NULL, format_version INTEGER NOT NULL,"
          + " next_value NUMERIC(19) NOT NULL, PRIMARY KEY (range_name))";

  /** Reads a counter on the primary. */
  OptionalLong counter(String range) throws SQLException {
    List<String[]> rows =
        sql.queryPrimary(
            "SELECT format_version, next_value FROM " + table + " WHERE range_name = ?", range);
    if (rows.isEmpty()) {
      return OptionalLong.empty();
    }
    if (!rows.get(0)[0].equals("1")) {
      throw new IdUnavailableException(
          "Its row in idgen_range has format version "
              + rows.get(0)[0]
              + ", and this release supports only version 1.",
          "Upgrade idgen.");
    }
    return OptionalLong.of(Long.parseLong(rows.get(0)[1]));
  }

  /** Reads counters without a lock, and so perhaps on a replica. */
  Map<String, Long> counters(List<String> ranges) throws SQLException {
    String select =
        "SELECT range_name, next_value FROM %s WHERE range_name IN (%s)"
            .formatted(table, String.join(", ", Collections.nCopies(ranges.size(), "?")));
    return sql.query(select, ranges.toArray()).stream()
        .collect(Collectors.toMap(row -> row[0], row -> Long.parseLong(row[1])));
  }

  /** Sets a counter that was {@code read}, and returns false if it is now above {@code atMost}. */
  boolean advance(String range, OptionalLong read, long atMost, long next) throws SQLException {
    if (read.isEmpty()) {
      String insert = "INSERT INTO %s (range_name, format_version, next_value) VALUES (?, 1, ?)";
      sql.update(insert.formatted(table), range, next);
      return true;
    }
    String update =
        "UPDATE %s SET next_value = ? WHERE range_name = ? AND format_version = 1"
            + " AND next_value <= ?";
    return sql.update(update.formatted(table), next, range, atMost) == 1;
  }
}
