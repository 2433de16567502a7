package dev.idgen.internal.persistence;

import dev.idgen.IdGenerator;
import dev.idgen.internal.wrapper.UnsetIds;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An attribute with an ID annotation. Its generator is created on demand, because that can wait for
 * a lease and can fail. Each call after a failure tries again.
 */
public final class GeneratedAttribute {
  private final String name;
  private final Class<?> type;
  private final Supplier<IdGenerator<?>> factory;

  /** Threads may race to set this, since equivalent generators share their state in a bean. */
  private volatile @Nullable IdGenerator<?> generator;

  public GeneratedAttribute(String name, Class<?> type, Supplier<IdGenerator<?>> factory) {
    this.name = name;
    this.type = type;
    this.factory = factory;
  }

  public String name() {
    return name;
  }

  public boolean isUnset(@Nullable Object value) {
    return UnsetIds.isUnset(type, value);
  }

  public boolean isZero(@Nullable Object value) {
    return UnsetIds.isZero(type, value);
  }

  public IdGenerator<?> generator() {
    IdGenerator<?> known = generator;
    if (known == null) {
      known = factory.get();
      generator = known;
    }
    return known;
  }
}
