package dev.idgen.internal.persistence.data;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Resets the keys that were generated in a transaction when it rolls back. Spring Data JDBC treats
 * an entity with a key as already persisted, so a retried save would update no row and succeed.
 */
final class UnsavedKeys implements TransactionSynchronization {
  private final List<GeneratedKey> filled = new ArrayList<>();
  private final Map<Object, Integer> countAtSavepoint = new HashMap<>();

  private boolean committing;

  private UnsavedKeys() {}

  /**
   * Without an actual transaction, as under {@code SUPPORTS}, a reported rollback undoes nothing.
   */
  static void unsetOnRollback(GeneratedKey key) {
    if (TransactionSynchronizationManager.isSynchronizationActive()
        && TransactionSynchronizationManager.isActualTransactionActive()) {
      ofThisTransaction().filled.add(key);
    }
  }

  /** Bound as a resource, because listing the synchronizations copies and sorts them. */
  private static UnsavedKeys ofThisTransaction() {
    if (TransactionSynchronizationManager.getResource(UnsavedKeys.class)
        instanceof UnsavedKeys known) {
      return known;
    }
    UnsavedKeys keys = new UnsavedKeys();
    TransactionSynchronizationManager.registerSynchronization(keys);
    keys.resume();
    return keys;
  }

  @Override
  public void resume() {
    suspend(); // A save after the commit may have bound another.
    TransactionSynchronizationManager.bindResource(UnsavedKeys.class, this);
  }

  @Override
  public void suspend() {
    TransactionSynchronizationManager.unbindResourceIfPossible(UnsavedKeys.class);
  }

  @Override
  public void savepoint(Object savepoint) {
    countAtSavepoint.put(savepoint, filled.size());
  }

  /** An unknown savepoint was created before the first key was generated. */
  @Override
  public void savepointRollback(Object savepoint) {
    unsetFrom(Math.min(countAtSavepoint.getOrDefault(savepoint, 0), filled.size()));
  }

  /** Runs first, so that a rollback listener finds the keys unset and can save again. */
  @Override
  public int getOrder() {
    return HIGHEST_PRECEDENCE;
  }

  @Override
  public void beforeCommit(boolean readOnly) {
    committing = true;
  }

  /** Under JTA the completion may come later, and on another thread. */
  @Override
  public void beforeCompletion() {
    suspend();
  }

  @Override
  public void afterCompletion(int status) {
    suspend();
    // A lost connection fails the rollback too, but with no commit sent nothing is stored.
    if (status == STATUS_ROLLED_BACK || (status == STATUS_UNKNOWN && !committing)) {
      unsetFrom(0);
    }
  }

  private void unsetFrom(int first) {
    List<GeneratedKey> undone = filled.subList(first, filled.size());
    undone.forEach(GeneratedKey::unset);
    undone.clear();
  }
}
