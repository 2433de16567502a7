package dev.idgen.faults;

import dev.idgen.servers.ControlPlane;
import dev.idgen.servers.Database;
import dev.idgen.servers.Etcd;
import dev.idgen.servers.MariaDb;
import dev.idgen.servers.Mongo;
import dev.idgen.servers.Postgres;
import dev.idgen.servers.Redis;
import dev.idgen.servers.Server;
import dev.idgen.servers.ZooKeeper;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;

/**
 * A running lease store.
 *
 * @param settingsFor the settings of a worker that reaches it on a given port
 */
record Store(Server server, IntFunction<List<String>> settingsFor) {
  enum Kind {
    REDIS,
    POSTGRESQL,
    MARIADB,
    MONGODB,
    ETCD,
    ZOOKEEPER,
    KUBERNETES
  }

  static Store of(Kind kind) throws Exception {
    return switch (kind) {
      case REDIS -> of(Redis.started());
      case POSTGRESQL -> of(Postgres.started());
      case MARIADB -> of(new MariaDb());
      case MONGODB ->
          new Store(new Mongo(), port -> List.of("worker.mongodb=mongodb://127.0.0.1:" + port));
      case ETCD ->
          new Store(
              new Etcd(),
              port -> List.of("idgen.lease.store=etcd", "idgen.lease.endpoints=127.0.0.1:" + port));
      case ZOOKEEPER ->
          new Store(
              new ZooKeeper(),
              port ->
                  List.of(
                      "idgen.lease.store=zookeeper", "idgen.lease.endpoints=127.0.0.1:" + port));
      case KUBERNETES -> kubernetes();
    };
  }

  static Store of(Redis redis) {
    return new Store(
        redis,
        port ->
            List.of(
                "idgen.lease.store=redis",
                "spring.data.redis.host=127.0.0.1",
                "spring.data.redis.port=" + port));
  }

  static Store of(Database database) {
    return new Store(
        database,
        port ->
            List.of(
                "spring.datasource.url="
                    + database.url().replace(":" + database.port, ":" + port)));
  }

  private static Store kubernetes() throws Exception {
    ControlPlane cluster = new ControlPlane();
    cluster.apply(Path.of("../sample-app/k8s/lease-rbac.yaml"));
    Path config = cluster.kubeconfig(cluster.tokenOf("idgen"));
    return new Store(
        cluster,
        port ->
            List.of(
                "POD_NAMESPACE=default",
                "worker.kubeconfig=" + config,
                "worker.api-server=https://127.0.0.1:" + port));
  }

  List<String> settings() {
    return settingsFor.apply(server.port);
  }
}
