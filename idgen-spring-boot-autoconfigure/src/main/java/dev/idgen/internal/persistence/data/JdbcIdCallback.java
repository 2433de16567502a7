package dev.idgen.internal.persistence.data;

import java.util.function.Supplier;
import javax.sql.DataSource;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.data.jdbc.core.mapping.JdbcMappingContext;
import org.springframework.data.mapping.PersistentProperty;
import org.springframework.data.relational.core.mapping.event.BeforeConvertCallback;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.util.function.SingletonSupplier;

/** Fills annotated properties for Spring Data JDBC. */
public final class JdbcIdCallback extends EntityFiller implements BeforeConvertCallback<Object> {
  private final Supplier<Boolean> rollbackUndoesInserts;

  public JdbcIdCallback(ConfigurableListableBeanFactory beans) {
    super(new EntityPlans(beans, JdbcMappingContext.class));
    rollbackUndoesInserts =
        SingletonSupplier.of(
            () ->
                GeneratedKey.rollbackUndoesInserts(
                    beans,
                    DataSource.class,
                    PlatformTransactionManager.class,
                    DataSourceTransactionManager.class));
  }

  @Override
  public Object onBeforeConvert(Object aggregate) {
    PersistentProperty<?> key = GeneratedKey.check(plans, aggregate);
    Object filled = fill(isNewWithKeyZero(aggregate) ? withNewKey(aggregate) : aggregate);
    if (key != null && rollbackUndoesInserts.get()) {
      UnsavedKeys.unsetOnRollback(new GeneratedKey(key, aggregate, filled));
    }
    return filled;
  }
}
