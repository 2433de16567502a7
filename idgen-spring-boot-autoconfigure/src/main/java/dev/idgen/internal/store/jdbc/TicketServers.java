package dev.idgen.internal.store.jdbc;

import dev.idgen.IdUnavailableException;
import dev.idgen.internal.Messages;
import dev.idgen.range.RangeStore;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/**
 * Flickr's ticket servers: MySQL or MariaDB servers that share no data, and count in the same steps
 * from different offsets. Blocks come from each in turn, and from the others while one is away.
 *
 * <p>A range is a table of one row. One {@code REPLACE} draws the first ticket of a block, and a
 * second moves the counter to its last. That row stays, so the counter survives a restart.
 */
public final class TicketServers implements RangeStore {
  private static final Log LOG = LogFactory.getLog(TicketServers.class);

  /** Where one server is. */
  public record Server(String url, @Nullable String username, @Nullable String password) {
    @Override
    public String toString() {
      return "a ticket server";
    }

    Connection connect() throws SQLException {
      Properties settings = new Properties();
      settings.setProperty("connectTimeout", "1000");
      Optional.ofNullable(username).ifPresent(value -> settings.setProperty("user", value));
      Optional.ofNullable(password).ifPresent(value -> settings.setProperty("password", value));
      return DriverManager.getConnection(url, settings);
    }
  }

  private record Counting(int step, int offset) {}

  private final List<Server> servers;
  private final AtomicInteger turn = new AtomicInteger();
  private final Map<Integer, Counting> countings = new HashMap<>();
  private final Set<Integer> away = ConcurrentHashMap.newKeySet();

  public TicketServers(List<Server> servers) {
    this.servers = List.copyOf(servers);
  }

  @Override
  public Block reserve(String name, long startAt, int count) throws SQLException {
    int first = Math.floorMod(turn.getAndIncrement(), servers.size());
    for (int i = 0; ; i++) {
      int index = (first + i) % servers.size();
      try {
        Block block = reserveOn(index, "idgen_ticket_" + name, startAt, count);
        if (away.remove(index)) {
          LOG.info("Ticket server " + index + " serves again");
        }
        return block;
      } catch (SQLException e) {
        if (away.add(index)) {
          LOG.warn("Ticket server " + index + " is away: " + Messages.rootCause(e));
        }
        if (i == servers.size() - 1) {
          throw e;
        }
      }
    }
  }

  private Block reserveOn(int index, String table, long startAt, int count) throws SQLException {
    String ddl =
        "CREATE TABLE "
            + table
            + " (id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY, stub CHAR(1) NOT NULL UNIQUE,"
            + " format_version INTEGER NOT NULL DEFAULT 1) ENGINE=InnoDB";
    return Sql.transactWithTable(
        servers.get(index)::connect,
        ddl,
        sql -> {
          String[] settings =
              sql.query("SELECT @@auto_increment_increment, @@auto_increment_offset").get(0);
          int step = Integer.parseInt(settings[0]);
          checkApart(index, new Counting(step, Integer.parseInt(settings[1])));
          List<String[]> rows =
              sql.query("SELECT id, format_version FROM " + table + " FOR UPDATE");
          if (!rows.isEmpty() && !rows.get(0)[1].equals("1")) {
            throw new IdUnavailableException(
                "The row of "
                    + table
                    + " has format version "
                    + rows.get(0)[1]
                    + ", and this release knows only 1.",
                "Upgrade idgen.");
          }
          String replace = "REPLACE INTO " + table + " (id, stub) VALUES (?, 'a')";
          // From here on this transaction holds the one row, so no other draws a ticket.
          if (rows.isEmpty() || Long.parseLong(rows.get(0)[0]) < startAt - 1) {
            sql.update(replace, startAt == 1 ? -1 : startAt - 1); // An id of 0 would draw one.
          }
          sql.update("REPLACE INTO " + table + " (stub) VALUES ('a')");
          long first = Long.parseLong(sql.query("SELECT LAST_INSERT_ID()").get(0)[0]);
          sql.update(replace, first + (count - 1L) * step);
          return new Block(first, count, step);
        });
  }

  private synchronized void checkApart(int index, Counting counting) {
    countings.put(index, counting);
    boolean sameStep = countings.values().stream().allMatch(other -> other.step == counting.step);
    if (counting.step < servers.size()
        || counting.offset > counting.step
        || !sameStep
        || new HashSet<>(countings.values()).size() < countings.size()) {
      throw new IdUnavailableException(
          "The "
              + servers.size()
              + " ticket servers could give the same number: they count as "
              + countings
              + ".",
          "Give all the same auto_increment_increment, of at least "
              + servers.size()
              + ", and each its own auto_increment_offset, from 1 to that.");
    }
  }
}
