package dev.idgen.store.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.range.RangeGenerator;
import dev.idgen.range.RangeStore;
import dev.idgen.range.RangeStore.Block;
import dev.idgen.servers.Database;
import dev.idgen.servers.MariaDb;
import dev.idgen.servers.MySql;
import dev.idgen.store.jdbc.internal.TicketServers;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class TicketServersTest {
  @AutoClose private static MySql odd;
  @AutoClose private static MariaDb even;

  @BeforeAll
  static void start() {
    odd = new MySql("--auto-increment-increment=2", "--auto-increment-offset=1");
    even =
        new MariaDb(
            "--auto-increment-increment=2",
            "--auto-increment-offset=2",
            "--transaction-isolation=READ-COMMITTED");
  }

  private static TicketServers of(Database... servers) {
    return TicketServers.at(
        Stream.of(servers)
            .map(server -> new TicketServers.Server(server.url(), null, null))
            .toList());
  }

  @Test
  void theServersTakeTurnsWithDenseBlocksAndStartWhereTold() throws SQLException {
    TicketServers tickets = of(odd, even);

    assertThat(
            List.of(
                tickets.reserve("a", 1, 3),
                tickets.reserve("a", 1, 3),
                tickets.reserve("a", 1, 1),
                tickets.reserve("a", 1_000, 1_000_000)))
        .containsExactly(
            new Block(1, 3, 2),
            new Block(2, 3, 2),
            new Block(7, 1, 2),
            new Block(1_000, 1_000_000, 2));
  }

  @Test
  void racingProcessesNeverShareATicketInEitherIsolationLevel() throws Exception {
    ExecutorService processes = Executors.newFixedThreadPool(6);
    for (int round = 0; round < 5; round++) {
      String name = "race" + round;
      Callable<List<Long>> draw =
          () -> {
            RangeGenerator range = RangeGenerator.builder(of(even, odd), name).blockSize(3).build();
            return Stream.generate(range::nextId).limit(200).toList();
          };
      Set<Long> all = new HashSet<>();
      for (Future<List<Long>> drawn : processes.invokeAll(Collections.nCopies(6, draw))) {
        all.addAll(drawn.get());
      }
      assertThat(all).hasSize(1_200);
    }
    processes.shutdown();
  }

  @Test
  void keepsTablesOfVersionOneAndLeavesLaterOnesAlone() throws SQLException {
    odd.sql(
        "CREATE TABLE idgen_ticket_old (id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY, stub CHAR(1)"
            + " NOT NULL UNIQUE, format_version INTEGER NOT NULL DEFAULT 1)");
    odd.sql("INSERT INTO idgen_ticket_old VALUES (501, 'a', 1)");
    assertThat(of(odd).reserve("old", 1, 2)).isEqualTo(new Block(503, 2, 2));

    odd.sql("UPDATE idgen_ticket_old SET format_version = 2");
    assertThatThrownBy(() -> of(odd).reserve("old", 1, 2)).hasMessageContaining("format version 2");
    assertThat(odd.sql("SELECT concat(id, stub, format_version) FROM idgen_ticket_old"))
        .isEqualTo("505a2");
  }

  @Test
  void theFactoryTakesOneDataSourceForEachServer() throws Exception {
    RangeStore tickets =
        JdbcStores.ticketServers(
            List.of(
                new DriverManagerDataSource(odd.url()), new DriverManagerDataSource(even.url())));

    assertThat(List.of(tickets.reserve("factory", 1, 3), tickets.reserve("factory", 1, 3)))
        .containsExactly(new Block(1, 3, 2), new Block(2, 3, 2));
    assertThatThrownBy(() -> JdbcStores.ticketServers(List.of())).hasMessageContaining("is empty");
  }

  @Test
  void serversThatCountAlikeAreRefused() throws SQLException {
    TicketServers twins = of(odd, odd);
    twins.reserve("twins", 1, 1);

    assertThatThrownBy(() -> twins.reserve("twins", 1, 1))
        .hasMessageContaining("auto_increment_offset");
    assertThatThrownBy(() -> of(odd, even, even).reserve("three", 1, 1))
        .hasMessageContaining("at least 3");
  }
}
