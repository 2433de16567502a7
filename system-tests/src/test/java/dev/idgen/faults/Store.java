package dev.idgen.faults;

import dev.idgen.servers.ControlPlane;
import dev.idgen.servers.Database;
import dev.idgen.servers.Etcd;
import dev.idgen.servers.MariaDb;
import dev.idgen.servers.Postgres;
import dev.idgen.servers.Redis;
import dev.idgen.servers.Server;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.curator.test.InstanceSpec;
import org.apache.curator.test.TestingServer;

/**
 * A running lease store.
 *
 * @param settingsFor the settings of a worker that reaches it on a given port
 */
record Store(
    int port,
    IntFunction<List<String>> settingsFor,
    Action kill,
    Action start,
    AutoCloseable server) {
  interface Action {
    void run() throws Exception;
  }

  enum Kind {
    REDIS,
    POSTGRESQL,
    MARIADB,
    ETCD,
    ZOOKEEPER,
    KUBERNETES
  }

  static Store of(Kind kind) throws Exception {
    return switch (kind) {
      case REDIS -> of(Redis.started());
      case POSTGRESQL -> of(Postgres.started());
      case MARIADB -> of(new MariaDb());
      case ETCD ->
          of(
              new Etcd(),
              port -> List.of("idgen.lease.store=etcd", "idgen.lease.endpoints=127.0.0.1:" + port));
      case ZOOKEEPER -> zooKeeper();
      case KUBERNETES -> kubernetes();
    };
  }

  static Store of(Redis redis) {
    return of(
        redis,
        port ->
            List.of(
                "idgen.lease.store=redis",
                "spring.data.redis.host=127.0.0.1",
                "spring.data.redis.port=" + port));
  }

  static Store of(Database database) {
    return of(
        database,
        port ->
            List.of(
                "spring.datasource.url="
                    + database.url().replace(":" + database.port, ":" + port)));
  }

  private static Store of(Server server, IntFunction<List<String>> settingsFor) {
    return new Store(server.port, settingsFor, server::kill, server::start, server);
  }

  private static Store zooKeeper() throws Exception {
    TestingServer server =
        new TestingServer(
            new InstanceSpec(
                null,
                Server.freePort(),
                -1,
                -1,
                true,
                -1,
                -1,
                -1,
                Map.of("clientPortAddress", "127.0.0.1"),
                "127.0.0.1"),
            true);
    return new Store(
        server.getPort(),
        port -> List.of("idgen.lease.store=zookeeper", "idgen.lease.endpoints=127.0.0.1:" + port),
        server::stop,
        server::restart,
        server);
  }

  private static Store kubernetes() throws Exception {
    ControlPlane cluster = new ControlPlane();
    cluster.apply(Path.of("../sample-app/k8s/lease-rbac.yaml"));
    Path config = cluster.kubeconfig(cluster.tokenOf("idgen"));
    return of(
        cluster,
        port ->
            List.of(
                "POD_NAMESPACE=default",
                "worker.kubeconfig=" + config,
                "worker.api-server=https://127.0.0.1:" + port));
  }

  List<String> settings() {
    return settingsFor.apply(port);
  }
}
