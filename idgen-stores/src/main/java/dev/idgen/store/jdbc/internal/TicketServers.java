package dev.idgen.store.jdbc.internal;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdUnavailableException;
import dev.idgen.internal.Messages;
import dev.idgen.range.RangeStore;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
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
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Flickr's ticket servers: MySQL or MariaDB servers that share no data, and count in the same steps
 * from different offsets. Blocks come from each in turn, and from the others while one is
 * unavailable.
 *
 * <p>A range is a table of one row. One {@code REPLACE} draws the first ticket of a block, and a
 * second moves the counter to its last. That row stays, so the counter survives a restart.
 */
public final class TicketServers implements RangeStore {
  private static final Logger LOG = System.getLogger("dev.idgen.range");

  /** Below the 5 s that a range's caller waits, so that another server can still answer. */
  private static final int TIMEOUT_SECONDS = 3;

  private static final String DEFINITION =
      "(id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY, stub CHAR(1) NOT NULL UNIQUE,"
          + " format_version INTEGER NOT NULL DEFAULT 1) ENGINE=InnoDB";

  private static final String HOW_TO_SELECT =
      "List in idgen.range.ticket-servers only a server %s.";

  /** One server's address and credentials. */
  public record Server(String url, @Nullable String username, @Nullable String password) {
    @Override
    public String toString() {
      return "a ticket server";
    }

    Connection connect() throws SQLException {
      Properties settings = new Properties();
      settings.setProperty("connectTimeout", "1000");
      settings.setProperty("socketTimeout", Integer.toString(TIMEOUT_SECONDS * 1_000));
      Optional.ofNullable(username).ifPresent(value -> settings.setProperty("user", value));
      Optional.ofNullable(password).ifPresent(value -> settings.setProperty("password", value));
      return DriverManager.getConnection(url, settings);
    }
  }

  private record AutoIncrement(int step, int offset) {}

  private final List<SqlDatabase> servers;
  private final AtomicInteger turn = new AtomicInteger();
  private final Map<Integer, AutoIncrement> settingsByServer = new HashMap<>();
  private final Set<Integer> unavailable = ConcurrentHashMap.newKeySet();

  private TicketServers(List<Connector> servers) {
    if (servers.isEmpty()) {
      throw new IdConfigurationException(
          "The list of ticket servers is empty.", "Pass one DataSource for each server.");
    }
    this.servers =
        servers.stream()
            .map(
                server ->
                    new SqlDatabase(server, SqlOptions.DEFAULT, TIMEOUT_SECONDS, HOW_TO_SELECT))
            .toList();
  }

  /**
   * Returns servers that are reached through their JDBC driver, with a connection for each block.
   */
  public static TicketServers at(List<Server> servers) {
    return new TicketServers(
        servers.stream().map(server -> Connector.borrowing(server::connect)).toList());
  }

  /** Returns servers that are reached through the application's DataSources. */
  public static TicketServers through(List<? extends DataSource> servers) {
    return new TicketServers(
        servers.stream().map(server -> Connector.borrowing(server::getConnection)).toList());
  }

  @Override
  public Block reserve(String name, long startAt, int count) throws SQLException {
    int first = Math.floorMod(turn.getAndIncrement(), servers.size());
    for (int i = 0; ; i++) {
      int index = (first + i) % servers.size();
      try {
        Block block = reserveOn(index, "idgen_ticket_" + name, startAt, count);
        if (unavailable.remove(index)) {
          LOG.log(Level.INFO, "Ticket server " + index + " is available again");
        }
        return block;
      } catch (SQLException | IdUnavailableException e) {
        if (e instanceof IdUnavailableException && e.getCause() == null) {
          throw e; // The server works, but what it holds is unsafe to use.
        }
        if (unavailable.add(index)) {
          LOG.log(
              Level.WARNING,
              "Ticket server " + index + " is unavailable: " + Messages.rootCause(e));
        }
        if (i == servers.size() - 1) {
          throw e;
        }
      }
    }
  }

  private Block reserveOn(int index, String tableName, long startAt, int count)
      throws SQLException {
    return servers
        .get(index)
        .table(tableName, dialect -> DEFINITION)
        .write(
            (sql, table) -> {
              String[] variables =
                  sql.query("SELECT @@auto_increment_increment, @@auto_increment_offset").get(0);
              int step = Integer.parseInt(variables[0]);
              checkDisjoint(index, new AutoIncrement(step, Integer.parseInt(variables[1])));
              List<String[]> rows =
                  sql.query("SELECT id, format_version FROM " + table + " FOR UPDATE");
              if (!rows.isEmpty() && !rows.get(0)[1].equals("1")) {
                throw new IdUnavailableException(
                    "The row of "
                        + table
                        + " has format version "
                        + rows.get(0)[1]
                        + ", and this release supports only version 1.",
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

  private synchronized void checkDisjoint(int index, AutoIncrement settings) {
    settingsByServer.put(index, settings);
    boolean sameStep =
        settingsByServer.values().stream().allMatch(other -> other.step == settings.step);
    if (settings.step < servers.size()
        || settings.offset > settings.step
        || !sameStep
        || new HashSet<>(settingsByServer.values()).size() < settingsByServer.size()) {
      throw new IdUnavailableException(
          "The "
              + servers.size()
              + " ticket servers could generate the same ID. Their auto-increment settings are "
              + settingsByServer
              + ".",
          "Give all servers the same auto_increment_increment, of at least "
              + servers.size()
              + ", and each its own auto_increment_offset, from 1 to the increment.");
    }
  }
}
