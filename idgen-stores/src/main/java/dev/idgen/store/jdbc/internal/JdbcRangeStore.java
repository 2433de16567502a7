package dev.idgen.store.jdbc.internal;

import dev.idgen.IdUnavailableException;
import dev.idgen.range.RangeStore;
import dev.idgen.range.internal.RepairableCounters;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;

/**
 * One row for each range, whose counter is the next free ID.
 *
 * <p>A block is allocated by an update that succeeds only if the counter is not above the block's
 * first ID. The read before it is just a guess at that ID, so a stale one cannot repeat a block.
 */
public final class JdbcRangeStore implements RangeStore, RepairableCounters {
  private static final Logger LOG = System.getLogger("dev.idgen.range");
  private static final String TABLE = "idgen_range";
  private static final String DDL =
      "CREATE TABLE idgen_range (range_name VARCHAR(48) NOT NULL, format_version INTEGER NOT NULL,"
          + " next_value NUMERIC(19) NOT NULL, PRIMARY KEY (range_name))";
  private static final int MAX_ATTEMPTS = 20;

  private final Connector connector;
  private final SqlDatabase database;
  private final boolean durable;

  /** For each range, the counter that this store last committed. */
  private final Map<String, Long> committed = new ConcurrentHashMap<>();

  /** Takes whether the database is promised never to lose a commit. */
  public JdbcRangeStore(DataSource dataSource, boolean durable) {
    this.connector = Connector.forRanges(dataSource);
    this.database =
        new SqlDatabase(
            connector,
            SqlDatabase.TIMEOUT_SECONDS,
            "Set idgen.range.data-source to a DataSource bean %s.");
    this.durable = durable;
  }

  @Override
  public Block reserve(String name, long startAt, int count) throws SQLException {
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      long lowest = Math.max(startAt, committed.getOrDefault(name, 0L));
      try {
        Optional<Block> block =
            database.transactWithTable(DDL, sql -> allocate(sql, name, lowest, count));
        if (block.isPresent()) {
          committed.merge(name, block.get().first() + count, Math::max);
          return block.get();
        }
      } catch (SQLException e) {
        if (!SqlErrors.isLostRace(e) || attempt == MAX_ATTEMPTS - 1) {
          throw e;
        }
      }
    }
    throw new SQLException(
        "The counter in idgen_range was ahead of each of "
            + MAX_ATTEMPTS
            + " reads, as when they go to a lagging replica");
  }

  /** Returns nothing if another process was first. Copies of the table advance together. */
  private static Optional<Block> allocate(Sql sql, String name, long lowest, int count)
      throws SQLException {
    OptionalLong counter = counterIn(sql, TABLE, name);
    long first = Math.max(lowest, counter.orElse(0));
    List<String> copies = sql.hiddenCopies(TABLE);
    for (String copy : copies) {
      first = Math.max(first, counterIn(sql, copy, name).orElse(0));
    }
    Block block = new Block(first, count, 1);
    long next = Math.addExact(first, count);
    for (String copy : copies) {
      advance(sql, copy, name, first, next);
    }
    return write(sql, name, counter, first, next) ? Optional.of(block) : Optional.empty();
  }

  @Override
  public boolean canForget() {
    return !durable && !database.isEmbedded();
  }

  @Override
  public void repair() throws SQLException {
    connector.keepOpen();
    Map<String, Long> behind = new HashMap<>(committed);
    for (String[] row :
        database.transactWithTable(
            DDL, sql -> sql.query("SELECT range_name, next_value FROM idgen_range"))) {
      behind.computeIfPresent(row[0], (name, next) -> Long.parseLong(row[1]) < next ? next : null);
    }
    for (Map.Entry<String, Long> range : behind.entrySet()) {
      if (database.transact(sql -> raise(sql, range.getKey(), range.getValue()))) {
        LOG.log(
            Level.WARNING,
            "The database lost commits of the range '%s'. Raised its counter back to %d."
                .formatted(range.getKey(), range.getValue()));
      }
    }
  }

  @Override
  public void disconnect() {
    connector.disconnect();
  }

  private static boolean raise(Sql sql, String name, long next) throws SQLException {
    OptionalLong counter = counterIn(sql, TABLE, name);
    return counter.orElse(0) < next && write(sql, name, counter, next, next);
  }

  private static OptionalLong counterIn(Sql sql, String table, String name) throws SQLException {
    List<String[]> rows =
        sql.queryPrimary(
            "SELECT format_version, next_value FROM " + table + " WHERE range_name = ?", name);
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

  private static boolean write(Sql sql, String name, OptionalLong read, long atMost, long next)
      throws SQLException {
    if (read.isPresent()) {
      return advance(sql, TABLE, name, atMost, next);
    }
    sql.update(
        "INSERT INTO idgen_range (range_name, format_version, next_value) VALUES (?, 1, ?)",
        name,
        next);
    return true;
  }

  private static boolean advance(Sql sql, String table, String name, long atMost, long next)
      throws SQLException {
    String statement =
        "UPDATE %s SET next_value = ? WHERE range_name = ? AND format_version = 1 AND next_value <="
            + " ?";
    return sql.update(statement.formatted(table), next, name, atMost) == 1;
  }
}
