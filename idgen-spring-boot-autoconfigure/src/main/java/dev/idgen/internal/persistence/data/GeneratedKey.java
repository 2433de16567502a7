package dev.idgen.internal.persistence.data;

import static org.springframework.beans.factory.BeanFactoryUtils.beanNamesForTypeIncludingAncestors;

import dev.idgen.IdConfigurationException;
import dev.idgen.internal.persistence.GeneratedAttribute;
import java.lang.ref.WeakReference;
import java.util.List;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.data.domain.Persistable;
import org.springframework.data.mapping.PersistentProperty;

/**
 * A generated key that a rollback must unset. Unless an entity has a version or is {@link
 * Persistable}, Spring Data JDBC and R2DBC choose between insert and update by its key, and ignore
 * an update of no row. The checks here keep a generated key from losing a save in that way.
 */
final class GeneratedKey {
  private static final Log LOG = LogFactory.getLog(GeneratedKey.class);

  private final PersistentProperty<?> property;

  /** Weak, so that a bulk load does not keep all of its entities until the commit. */
  private final List<WeakReference<Object>> instances;

  GeneratedKey(PersistentProperty<?> property, Object original, Object filled) {
    this.property = property;
    this.instances =
        filled == original
            ? List.of(new WeakReference<>(original))
            : List.of(new WeakReference<>(original), new WeakReference<>(filled));
  }

  void unset() {
    for (WeakReference<Object> instance : instances) {
      Object entity = instance.get();
      if (entity != null) {
        property
            .getOwner()
            .getPropertyAccessor(entity)
            .setProperty(property, property.getType().isPrimitive() ? 0L : null);
      }
    }
  }

  /**
   * Returns the key that marks the aggregate as new, if it is mutable and about to be generated.
   *
   * @throws IdConfigurationException if the key is to be generated but does not look new
   */
  static @Nullable PersistentProperty<?> check(EntityPlans plans, Object aggregate) {
    EntityPlan plan = plans.planFor(aggregate.getClass());
    if (plan == null || plan.entity().hasVersionProperty() || aggregate instanceof Persistable) {
      return null;
    }
    PersistentProperty<?> key = plan.entity().getIdProperty();
    if (key == null) {
      return null;
    }
    EntityPlan parts = key.isEntity() ? plans.planFor(key.getType()) : null;
    if (parts != null && !parts.generated().isEmpty()) {
      throw looksPersisted(
          plan,
          "an ID annotation inside its composite key",
          "Add a @Version property or implement Persistable. Alternatively, remove the annotation,"
              + " set the ID from a generator and call insert.");
    }
    GeneratedAttribute attribute = plan.generated().get(key);
    Object value = plan.entity().getPropertyAccessor(aggregate).getProperty(key);
    if (attribute == null || !attribute.isUnset(value)) {
      return null;
    }
    if (value != null && !key.getType().isPrimitive()) {
      throw looksPersisted(
          plan,
          "an empty key",
          "Set the key to null. For a form, register a StringTrimmerEditor that binds an empty"
              + " field as null.");
    }
    return key.isImmutable() ? null : key;
  }

  private static IdConfigurationException looksPersisted(
      EntityPlan plan, String cause, String remedy) {
    // Spring Data swallows an exception whose message starts with the class name, as a failed cast.
    return new IdConfigurationException(
        "The entity %s has %s. Spring Data treats it as already persisted, so save would not insert it."
            .formatted(plan.entity().getName(), cause),
        remedy);
  }

  /**
   * Returns whether the application has one database and one transaction manager, of the expected
   * type. Otherwise a row may survive the rollback of the current transaction, and needs its key.
   */
  static boolean rollbackUndoesInserts(
      ListableBeanFactory beans, Class<?> database, Class<?> anyManager, Class<?> expectedManager) {
    String[] managers = beanNamesForTypeIncludingAncestors(beans, anyManager);
    boolean certain =
        beanNamesForTypeIncludingAncestors(beans, database).length == 1
            && managers.length == 1
            && expectedManager.isInstance(beans.getBean(managers[0]));
    if (!certain) {
      LOG.warn(
          ("A Spring Data entity keeps its generated key after a rollback, because the application"
               + " does not have exactly one %s and one transaction manager, a %s. To retry, call"
               + " insert: save would send an UPDATE that matches no row.")
              .formatted(database.getSimpleName(), expectedManager.getSimpleName()));
    }
    return certain;
  }
}
