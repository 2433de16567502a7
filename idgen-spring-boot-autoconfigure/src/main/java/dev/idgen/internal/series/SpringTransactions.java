package dev.idgen.internal.series;

import dev.idgen.IdUnavailableException;
import dev.idgen.series.internal.Transactions;
import java.sql.SQLTransientException;
import java.util.Map;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.CannotAcquireLockException;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * The transaction that Spring runs on one database. It takes only a connection that is already
 * bound to the thread: a new one, opened in another database's transaction, would never commit.
 */
final class SpringTransactions implements Transactions {
  private final DataSource database;

  SpringTransactions(DataSource dataSource) {
    this.database = targetOf(dataSource);
  }

  /** Returns the DataSource behind Spring's proxies. */
  static DataSource targetOf(DataSource dataSource) {
    return dataSource instanceof DelegatingDataSource proxy && proxy.getTargetDataSource() != null
        ? targetOf(proxy.getTargetDataSource())
        : dataSource;
  }

  boolean runOn(DataSource dataSource) {
    return targetOf(dataSource).equals(database);
  }

  @Override
  public <T> T join(Function<@Nullable Current, T> work) {
    try {
      return work.apply(current());
    } catch (IdUnavailableException e) {
      if (e.getCause() instanceof SQLTransientException) {
        throw new CannotAcquireLockException(e.getMessage(), e);
      }
      throw e;
    }
  }

  private @Nullable Current current() {
    if (TransactionSynchronizationManager.isActualTransactionActive()) {
      for (Map.Entry<Object, Object> bound :
          TransactionSynchronizationManager.getResourceMap().entrySet()) {
        if (bound.getKey() instanceof DataSource key
            && bound.getValue() instanceof ConnectionHolder holder
            && holder.getConnectionHandle() != null
            && runOn(key)) {
          return new Current(
              holder.getConnection(),
              TransactionSynchronizationManager.isCurrentTransactionReadOnly());
        }
      }
    }
    return null;
  }
}
