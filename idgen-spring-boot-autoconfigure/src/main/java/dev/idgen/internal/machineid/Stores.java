package dev.idgen.internal.machineid;

import dev.idgen.autoconfigure.properties.StoreType;
import java.util.List;
import java.util.stream.Stream;

/**
 * The provider of each value of {@code idgen.lease.store}. Most use the store's public factory. A
 * database must also show its notes and whether it holds leases, and Redis is reached through
 * Spring's connection factory, so those use the store's own class.
 */
public final class Stores {
  private Stores() {}

  static StoreProvider provider(StoreType type) {
    return switch (type) {
      case AUTO -> new StoreChooser();
      case JDBC -> new JdbcStoreProvider();
      case R2DBC -> new R2dbcStoreProvider();
      case MONGODB -> new MongoStoreProvider();
      case REDIS -> new RedisStoreProvider();
      case KUBERNETES -> new KubernetesStoreProvider();
      case ZOOKEEPER -> new ZooKeeperStoreProvider();
      case ETCD -> new EtcdStoreProvider();
      case FILE -> new FileStoreProvider();
      case NONE -> context -> StoreChoice.of(null);
    };
  }

  /** Returns the kinds of database, SQL first. */
  static List<DatabaseProvider> databaseKinds() {
    return List.of(new JdbcStoreProvider(), new R2dbcStoreProvider(), new MongoStoreProvider());
  }

  /** Returns the client types that providers look up by name, which a native image must keep. */
  public static List<String> clientTypes() {
    return Stream.of(StoreType.values())
        .flatMap(type -> provider(type).clientTypes().stream())
        .toList();
  }
}
