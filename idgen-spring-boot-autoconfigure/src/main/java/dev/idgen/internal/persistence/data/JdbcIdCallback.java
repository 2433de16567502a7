package dev.idgen.internal.persistence.data;

import static org.springframework.beans.factory.BeanFactoryUtils.beanNamesForTypeIncludingAncestors;

import dev.idgen.IdConfigurationException;
import dev.idgen.internal.persistence.data.EntityPlan.Generated;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.data.domain.Persistable;
import org.springframework.data.jdbc.core.mapping.JdbcMappingContext;
import org.springframework.data.mapping.PersistentProperty;
import org.springframework.data.relational.core.mapping.event.BeforeConvertCallback;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.util.function.SingletonSupplier;

/**
 * Fills annotated properties for Spring Data JDBC. Unless an entity has a version or is {@link
 * Persistable}, Spring Data JDBC chooses between insert and update by its key, and ignores an
 * update of no row. This class keeps a generated key from losing a save in that way.
 */
public final class JdbcIdCallback extends EntityFiller implements BeforeConvertCallback<Object> {
  private static final Log LOG = LogFactory.getLog(JdbcIdCallback.class);

  private final Supplier<Boolean> rollbackUndoesInsert;

  public JdbcIdCallback(ConfigurableListableBeanFactory beans) {
    super(new EntityPlans(beans, JdbcMappingContext.class));
    rollbackUndoesInsert = SingletonSupplier.of(() -> hasOneDatabaseAndItsManager(beans));
  }

  @Override
  public Object onBeforeConvert(Object aggregate) {
    EntityPlan plan = plans.planFor(aggregate.getClass());
    if (plan == null || plan.entity().hasVersionProperty() || aggregate instanceof Persistable) {
      return fill(aggregate);
    }
    rejectGeneratedCompositeKey(plan);
    PersistentProperty<?> key = mutableKeyToFill(plan, aggregate);
    Object filled = fill(aggregate);
    if (key != null && rollbackUndoesInsert.get()) {
      UnsavedKeys.unsetOnRollback(aggregate, key);
      if (filled != aggregate) {
        UnsavedKeys.unsetOnRollback(filled, key);
      }
    }
    return filled;
  }

  private void rejectGeneratedCompositeKey(EntityPlan plan) {
    PersistentProperty<?> key = plan.entity().getIdProperty();
    EntityPlan parts = key != null && key.isEntity() ? plans.planFor(key.getType()) : null;
    if (parts != null && !parts.generated().isEmpty()) {
      // Spring Data swallows an exception whose message starts with the class name, as a failed
      // cast.
      throw new IdConfigurationException(
          "The entity "
              + plan.entity().getName()
              + " has an ID annotation inside its composite key. Spring Data treats it as already"
              + " persisted, so save would not insert it.",
          "Add a @Version property or implement Persistable. Alternatively, remove the annotation,"
              + " set the ID from a generator and call insert.");
    }
  }

  private static @Nullable PersistentProperty<?> mutableKeyToFill(
      EntityPlan plan, Object aggregate) {
    for (Generated generated : plan.generated()) {
      PersistentProperty<?> property = generated.property();
      if (property.isIdProperty()
          && !property.isImmutable()
          && generated.isUnset(
              plan.entity().getPropertyAccessor(aggregate).getProperty(property))) {
        return property;
      }
    }
    return null;
  }

  /** Otherwise a row may survive the rollback of the current transaction, and needs its key. */
  private static boolean hasOneDatabaseAndItsManager(ConfigurableListableBeanFactory beans) {
    String[] managers = beanNamesForTypeIncludingAncestors(beans, PlatformTransactionManager.class);
    boolean certain =
        beanNamesForTypeIncludingAncestors(beans, DataSource.class).length == 1
            && managers.length == 1
            && beans.getBean(managers[0]) instanceof DataSourceTransactionManager;
    if (!certain) {
      LOG.warn(
          "A Spring Data JDBC entity keeps its generated key after a rollback, because the"
              + " application does not have exactly one DataSource and one JDBC transaction"
              + " manager. To retry, call insert: save would send an UPDATE that matches no row.");
    }
    return certain;
  }
}
