package dev.idgen.internal.machineid;

import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The values of {@code idgen.lease.store}, each with its provider. */
public enum StoreType {
  AUTO(AutoStoreProvider::new),
  REDIS(RedisStoreProvider::new),
  JDBC(JdbcStoreProvider::new),
  R2DBC(R2dbcStoreProvider::new),
  KUBERNETES(KubernetesStoreProvider::new),
  ZOOKEEPER(ZooKeeperStoreProvider::new),
  ETCD(EtcdStoreProvider::new),
  FILE(FileStoreProvider::new),
  NONE(() -> context -> StoreChoice.of(null));

  @SuppressWarnings("ImmutableEnumChecker") // A constructor reference has no state.
  private final Supplier<StoreProvider> provider;

  StoreType(Supplier<StoreProvider> provider) {
    this.provider = provider;
  }

  /** Returns the client types that providers look up by name, which a native image must keep. */
  public static List<String> clientTypes() {
    return Stream.of(values()).flatMap(type -> type.provider().clientType().stream()).toList();
  }

  StoreProvider provider() {
    return provider.get();
  }

  /** Returns the value as it is written in a property. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
