package dev.idgen.internal.persistence.hibernate.type;

import dev.idgen.IdConfigurationException;
import dev.idgen.internal.wrapper.StoredId;
import dev.idgen.publicid.PublicIds;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.hibernate.engine.config.spi.ConfigurationService;
import org.hibernate.service.ServiceRegistry;

/** The keys of a persistence unit's public IDs, which its application context provides. */
public final class UnitKeys {
  /** The JPA property that holds an instance. */
  public static final String SETTING = "dev.idgen.keys";

  private final Supplier<PublicIds> keys;
  private final boolean configured;

  /** Hibernate takes attributes for comparable only if they share their type's instance. */
  private final Map<String, IdJavaType<?>> textTypes = new HashMap<>();

  public UnitKeys(Supplier<PublicIds> keys) {
    this(keys, true);
  }

  private UnitKeys(Supplier<PublicIds> keys, boolean configured) {
    this.keys = keys;
    this.configured = configured;
  }

  /**
   * Tools, such as Spring's AOT processing, build a unit only to read its model, so without the
   * setting only a conversion fails.
   */
  static UnitKeys of(ServiceRegistry services) {
    Object setting = services.requireService(ConfigurationService.class).getSettings().get(SETTING);
    return setting instanceof UnitKeys keys ? keys : new UnitKeys(UnitKeys::missing, false);
  }

  private static PublicIds missing() {
    throw new IdConfigurationException(
        "An entity has a @PublicId, but idgen is not configured for its persistence unit.",
        "Create the unit with a LocalContainerEntityManagerFactoryBean bean, in a context that has"
            + " IdgenAutoConfiguration.");
  }

  IdJavaType<?> forWrapper(Class<?> type) {
    return checked(StoredId.of(type, keys));
  }

  IdJavaType<?> forText(String prefix) {
    return textTypes.computeIfAbsent(prefix, unused -> checked(StoredId.ofText(prefix, keys)));
  }

  private IdJavaType<?> checked(StoredId stored) {
    return new IdJavaType<>(configured ? stored.withKeyChecked() : stored);
  }
}
