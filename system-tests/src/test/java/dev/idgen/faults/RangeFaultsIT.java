package dev.idgen.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.servers.MariaDb;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Blocks are kept small, so that each fault meets a fetch. */
class RangeFaultsIT extends Fight {
  @Test
  void aMillionNumbersThroughARollbackAKillAndADatabaseRestart() throws Exception {
    Store database = store(Store.Kind.POSTGRESQL);
    String[] settings = {"worker.range=orders", "idgen.range.block-size=2", "worker.batch=500"};
    List<Worker> workers = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      workers.add(worker(database.settings(), settings).started());
    }
    workers.get(0).tell("roll back");
    workers.get(0).awaitMoreIds(20_000);
    workers.get(0).tell("");
    workers.get(0).awaitMoreIds(5_000);

    workers.get(1).kill();
    workers.add(worker(database.settings(), settings).started());

    database.server().kill();
    Worker.soon().until(() -> !workers.get(2).failures().isEmpty());
    assertThat(workers.get(2).failures().get(0))
        .contains("no block within 5 s", "Check the database");
    database.server().start();

    workers.stream().filter(Worker::isAlive).forEach(worker -> worker.awaitMoreIds(50_000));
    Worker.soon().until(() -> workers.stream().mapToLong(Worker::count).sum() >= 1_000_000);
  }

  @Test
  void ticketsKeepComingWhileEitherServerIsDead() {
    List<MariaDb> servers = List.of(ticketServer(1), ticketServer(2));
    List<String> settings =
        List.of(
            "worker.range=photos",
            "idgen.range.block-size=1",
            "idgen.range.ticket-servers[0].url=" + servers.get(0).url(),
            "idgen.range.ticket-servers[1].url=" + servers.get(1).url());
    List<Worker> workers = List.of(worker(settings).started(), worker(settings).started());

    for (int dead = 0; dead < 2; dead++) {
      servers.get(dead).kill();
      for (Worker worker : workers) {
        worker.awaitMoreIds(5_000);
        assertThat(worker.lastId() % 2).isEqualTo(dead);
      }
      servers.get(dead).start();
    }
    assertThat(workers).allSatisfy(worker -> assertThat(worker.failures()).isEmpty());
  }

  private MariaDb ticketServer(int offset) {
    return closing(
        new MariaDb("--auto-increment-increment=2", "--auto-increment-offset=" + offset));
  }

  /** Ranges promise no order, and have no machine ID. */
  @Override
  void check(List<long[]> journals) {
    assertThat(journals)
        .allMatch(ids -> ids.length > 0 && Arrays.stream(ids).allMatch(id -> id > 0));
  }
}
