package dev.idgen.internal.persistence.data;

import static org.springframework.beans.factory.BeanFactoryUtils.beanNamesForTypeIncludingAncestors;

import dev.idgen.IdConfigurationException;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.data.jdbc.core.mapping.JdbcMappingContext;
import org.springframework.data.mapping.PersistentProperty;
import org.springframework.data.relational.core.mapping.event.BeforeConvertCallback;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.util.function.SingletonSupplier;

/** Fills attributes for Spring Data JDBC. */
public final class JdbcIdCallback extends EntityFiller implements BeforeConvertCallback<Object> {

  private static final Log LOG = LogFactory.getLog(JdbcIdCallback.class);

  private final Supplier<Boolean> aRollbackUndoesTheRow;

  public JdbcIdCallback(ConfigurableListableBeanFactory beans) {
    super(beans, JdbcMappingContext.class);
    aRollbackUndoesTheRow = SingletonSupplier.of(() -> hasOneDatabaseAndItsManager(beans));
  }

  /** Otherwise a row may outlast the transaction around its save, and must keep its key. */
  private static boolean hasOneDatabaseAndItsManager(ConfigurableListableBeanFactory beans) {
    String[] managers = beanNamesForTypeIncludingAncestors(beans, PlatformTransactionManager.class);
    boolean certain =
        beanNamesForTypeIncludingAncestors(beans, DataSource.class).length == 1
            && managers.length == 1
            && beans.getBean(managers[0]) instanceof DataSourceTransactionManager;
    if (!certain) {
      LOG.warn(
          "A Spring Data JDBC entity keeps its filled key after a rollback, because the application"
              + " does not have just one DataSource and one JDBC transaction manager. To try again"
              + " call insert, since save would store nothing.");
    }
    return certain;
  }

  @Override
  public Object onBeforeConvert(Object aggregate) {
    if (looksOldBeforeItsKeyIsFilled(aggregate)) {
      // Spring Data swallows a message that starts with the class's name, as a failed cast.
      throw new IdConfigurationException(
          "The entity "
              + aggregate.getClass().getName()
              + " has an ID annotation inside its composite key, so save would take a new row for"
              + " an old one, and store nothing.",
          "Give the entity a @Version, or implement Persistable; or call a generator, and insert.");
    }
    PersistentProperty<?> key = mutableKeyToFill(aggregate);
    Object filled = fill(aggregate);
    if (key != null && aRollbackUndoesTheRow.get()) {
      UnsavedKeys.unsetOnRollback(aggregate, key);
      if (filled != aggregate) {
        UnsavedKeys.unsetOnRollback(filled, key);
      }
    }
    return filled;
  }
}
