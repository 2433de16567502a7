package dev.idgen.store.jdbc.internal;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.idgen.range.RangeStore;
import dev.idgen.range.internal.RepairableCounters;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import javax.sql.DataSource;

/**
 * Ranges in the table {@code idgen_range}.
 *
 * <p>A block is allocated by an update that succeeds only if the counter is not above the block's
 * first ID. The read before it is just a guess at that ID, so a stale one cannot repeat a block.
 */
public final class JdbcRangeStore implements RangeStore, RepairableCounters {
  private static final int MAX_ATTEMPTS = 20;

  private final SqlDatabase database;
  private final SqlTable table;
  private final CommittedCounters committed;
  private final Probation probation = new Probation();

  public JdbcRangeStore(DataSource dataSource, SqlOptions options) {
    database =
        new SqlDatabase(
            Connector.to(dataSource),
            options,
            SqlDatabase.TIMEOUT_SECONDS,
            "Set idgen.range.data-source to a DataSource bean %s.");
    table = database.table("idgen_range", dialect -> RangeRows.DEFINITION);
    committed = new CommittedCounters(table);
  }

  @Override
  public Block reserve(String name, long startAt, int count)
      throws SQLException, InterruptedException {
    for (int attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      try {
        Optional<Block> block = tryToReserve(name, startAt, count, attempt == 1);
        if (block.isPresent()) {
          committed.add(name, block.get().first() + count);
          probation.answered();
          return block.get();
        }
      } catch (SQLException | RuntimeException e) {
        if (noteFailure(e) || attempt == MAX_ATTEMPTS) {
          throw e;
        }
      }
    }
    throw new SQLException(
        "The counter in idgen_range was ahead of each of "
            + MAX_ATTEMPTS
            + " reads, as when they go to a lagging replica");
  }

  /**
   * A pool may sit out a failover before it lends a connection, so the probation is checked again
   * once there is one. Only the first attempt does that, or a pool's long queue would allow none.
   *
   * <p>A process's first block is also above the range's counter in the table's namesakes. IDs came
   * from there if a pooler lost the pool's schema, or before {@code idgen.jdbc.schema} was set.
   */
  private Optional<Block> tryToReserve(String range, long startAt, int count, boolean first)
      throws SQLException, InterruptedException {
    if (isOnProbation()) {
      serveProbation(range);
    }
    long own = committed.get(range);
    List<String> namesakes = own == 0 ? table.namesakes() : List.of();
    return table.write(
        (sql, name) -> {
          if (first && isOnProbation()) {
            return Optional.empty();
          }
          long lowest = Math.max(startAt, own);
          for (String namesake : namesakes) {
            lowest = Math.max(lowest, new RangeRows(sql, namesake).counter(range).orElse(0));
          }
          return allocate(new RangeRows(sql, name), range, lowest, count);
        });
  }

  /** Returns nothing if another process was first. */
  private static Optional<Block> allocate(RangeRows rows, String range, long lowest, int count)
      throws SQLException {
    OptionalLong counter = rows.counter(range);
    Block block = new Block(Math.max(lowest, counter.orElse(0)), count, 1);
    return rows.advance(range, counter, block.first(), Math.addExact(block.first(), count))
        ? Optional.of(block)
        : Optional.empty();
  }

  private boolean isOnProbation() {
    return canForget() && !probation.isOver();
  }

  /** It begins with a locking read, which a replica that is yet to be promoted refuses. */
  private void serveProbation(String range) throws SQLException, InterruptedException {
    var unused = table.read((sql, name) -> new RangeRows(sql, name).counter(range));
    if (canForget()) {
      NANOSECONDS.sleep(probation.begin(PostgresCatalog.millisAsPrimary(database)));
    }
  }

  /** Returns false for a lost race. Any other failure may be the beginning of a failover. */
  private boolean noteFailure(Exception e) {
    if (e instanceof SQLException error && SqlErrors.isLostRace(error)) {
      return false;
    }
    probation.failed();
    committed.doubt();
    return true;
  }

  @Override
  public boolean canForget() {
    return database.canForget();
  }

  @Override
  public void repair() throws SQLException {
    try {
      committed.repair();
      probation.answered();
    } catch (SQLException | RuntimeException e) {
      committed.doubt();
      noteFailure(e);
      throw e;
    }
  }

  @Override
  public void disconnect() {
    database.disconnect();
  }
}
