package dev.idgen.internal.persistence;

import dev.idgen.IdGenerator;
import dev.idgen.internal.wrapper.UnsetIds;
import java.lang.annotation.Annotation;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeansException;

/**
 * An attribute with an ID annotation. Its generator is created on demand, because that can wait for
 * a lease and can fail. Each call after a failure tries again.
 */
public final class GeneratedAttribute {
  private static final Log LOG = LogFactory.getLog(GeneratedAttribute.class);

  private final String name;
  private final Annotation annotation;
  private final Class<?> type;
  private final Supplier<IdGenerator<?>> factory;

  /** Threads may race to set this, since equivalent generators share their state in a bean. */
  private volatile @Nullable IdGenerator<?> generator;

  public GeneratedAttribute(
      String name, Annotation annotation, Class<?> type, Supplier<IdGenerator<?>> factory) {
    this.name = name;
    this.annotation = annotation;
    this.type = type;
    this.factory = factory;
  }

  /**
   * Creates the generators, and logs a warning for each that fails. This is for data layers on
   * which idgen 0.1.0 ignored the annotations, so that such an application still starts.
   */
  public static void createGeneratorsOrWarn(Collection<GeneratedAttribute> attributes) {
    Map<Annotation, RuntimeException> failedBeans = new HashMap<>();
    for (GeneratedAttribute attribute : attributes) {
      RuntimeException failure = failedBeans.get(attribute.annotation);
      try {
        if (failure == null) {
          attribute.generator();
          continue;
        }
      } catch (BeansException e) {
        failedBeans.put(attribute.annotation, e); // Waits for an unreachable store only once.
        failure = e;
      } catch (RuntimeException e) {
        failure = e;
      }
      LOG.warn(
          "idgen cannot generate %s, and saving an entity in which it is not set will fail: %s"
              .formatted(attribute.name, reason(failure)));
    }
  }

  private static String reason(Throwable failure) {
    return failure instanceof BeansException && failure.getCause() != null
        ? reason(failure.getCause())
        : String.valueOf(failure.getMessage());
  }

  public String name() {
    return name;
  }

  public boolean isUnset(@Nullable Object value) {
    return UnsetIds.isUnset(type, value);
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
