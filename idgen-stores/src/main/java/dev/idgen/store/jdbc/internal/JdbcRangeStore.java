package dev.idgen.store.jdbc.internal;

import dev.idgen.IdUnavailableException;
import dev.idgen.range.RangeStore;
import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;

/** One row for each range, which holds its next free ID. */
public final class JdbcRangeStore implements RangeStore {
  private static final String DDL =
      "CREATE TABLE idgen_range (range_name VARCHAR(48) NOT NULL, format_version INTEGER NOT NULL,"
          + " next_value NUMERIC(19) NOT NULL, PRIMARY KEY (range_name))";

  private final Connector connector;

  public JdbcRangeStore(DataSource dataSource) {
    this.connector = Connector.besideThePool(dataSource);
  }

  @Override
  public Block reserve(String name, long startAt, int count) throws SQLException {
    return Sql.transactWithTable(
        connector,
        DDL,
        sql -> {
          // The update locks the row until the commit, so the select sees this block's end.
          int updated =
              sql.update(
                  "UPDATE idgen_range SET next_value = CASE WHEN next_value < ? THEN ? ELSE"
                      + " next_value END + ? WHERE range_name = ? AND format_version = 1",
                  startAt,
                  startAt,
                  count,
                  name);
          List<String[]> rows =
              sql.query(
                  "SELECT format_version, next_value FROM idgen_range WHERE range_name = ?", name);
          if (rows.isEmpty()) {
            sql.update(
                "INSERT INTO idgen_range (range_name, format_version, next_value) VALUES (?, 1, ?)",
                name,
                startAt + count);
            return new Block(startAt, count, 1);
          }
          if (!rows.get(0)[0].equals("1")) {
            throw new IdUnavailableException(
                "Its row in idgen_range has format version "
                    + rows.get(0)[0]
                    + ", and this release supports only version 1.",
                "Upgrade idgen.");
          }
          if (updated == 0) {
            throw new SQLException("Another process created the range concurrently");
          }
          return new Block(Long.parseLong(rows.get(0)[1]) - count, count, 1);
        });
  }
}
