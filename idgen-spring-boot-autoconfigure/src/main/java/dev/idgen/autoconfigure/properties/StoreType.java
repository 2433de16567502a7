package dev.idgen.autoconfigure.properties;

import java.util.Locale;

/** The values of {@code idgen.lease.store}. */
public enum StoreType {
  AUTO,
  JDBC,
  R2DBC,
  MONGODB,
  REDIS,
  KUBERNETES,
  ZOOKEEPER,
  ETCD,
  FILE,
  NONE;

  /** Returns the value as it is written in a property. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
