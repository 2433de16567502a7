package dev.idgen.internal.persistence;

import dev.idgen.IdConfigurationException;
import dev.idgen.annotation.PublicId;
import dev.idgen.internal.wrapper.PublicIdForm;
import dev.idgen.internal.wrapper.StoredId;
import dev.idgen.publicid.PublicIds;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.util.function.SingletonSupplier;

/** How IDs are stored, with the keys of one application context. */
public final class StoredIds {
  private final Supplier<PublicIds> keys;
  private final Map<Class<?>, StoredId> byType = new ConcurrentHashMap<>();

  /** Looks the keys up when they are first needed, because only a public ID needs them. */
  public StoredIds(BeanFactory beans) {
    keys = SingletonSupplier.of(() -> beans.getBean(PublicIds.class))::obtain;
  }

  public Supplier<PublicIds> keys() {
    return keys;
  }

  public StoredId of(Class<?> type) {
    return byType.computeIfAbsent(type, unused -> StoredId.of(type, keys));
  }

  /** Refuses a {@link PublicId} outside a typed ID, in a data layer that converts by type alone. */
  public static void refuseBare(PublicId id, Type type, String where, String layer) {
    String typed = "@IdWrapper record SomeId(@PublicId(\"%s\") String value)".formatted(id.value());
    try {
      PublicIdForm.requireText(type, where);
    } catch (IdConfigurationException notText) {
      throw new IdConfigurationException(
          "@PublicId goes on a String, but %s is of type %s.".formatted(where, type.getTypeName()),
          ("Change it to a typed ID, the form that %s converts: %s. The column and the published"
                  + " IDs stay as they are.")
              .formatted(layer, typed));
    }
    throw new IdConfigurationException(
        "%s converts by type, so it cannot convert the @PublicId on %s.".formatted(layer, where),
        "Use a typed ID: " + typed + ".");
  }
}
