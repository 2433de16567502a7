package dev.idgen.internal.persistence.data;

import io.r2dbc.spi.ConnectionFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.data.mapping.PersistentProperty;
import org.springframework.data.r2dbc.mapping.R2dbcMappingContext;
import org.springframework.data.r2dbc.mapping.event.BeforeConvertCallback;
import org.springframework.data.relational.core.sql.SqlIdentifier;
import org.springframework.r2dbc.connection.R2dbcTransactionManager;
import org.springframework.transaction.NoTransactionException;
import org.springframework.transaction.ReactiveTransactionManager;
import org.springframework.transaction.reactive.TransactionSynchronization;
import org.springframework.transaction.reactive.TransactionSynchronizationManager;
import org.springframework.util.function.SingletonSupplier;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Fills annotated properties for Spring Data R2DBC. */
public final class R2dbcIdCallback extends EntityFiller implements BeforeConvertCallback<Object> {
  private final FillQueues queues = new FillQueues();
  private final Supplier<Boolean> rollbackUndoesInserts;

  public R2dbcIdCallback(ConfigurableListableBeanFactory beans) {
    super(new EntityPlans(beans, R2dbcMappingContext.class));
    rollbackUndoesInserts =
        SingletonSupplier.of(
            () ->
                GeneratedKey.rollbackUndoesInserts(
                    beans,
                    ConnectionFactory.class,
                    ReactiveTransactionManager.class,
                    R2dbcTransactionManager.class));
  }

  @Override
  public Publisher<Object> onBeforeConvert(Object entity, SqlIdentifier table) {
    if (!needsIds(entity) && !isNewWithKeyZero(entity)) {
      return Mono.just(entity);
    }
    PersistentProperty<?> key = GeneratedKey.check(plans, entity);
    return Mono.defer(() -> fillUnlessCancelled(entity, key))
        .delayUntil(
            filled ->
                key != null && rollbackUndoesInserts.get()
                    ? unsetOnRollback(new GeneratedKey(key, entity, filled))
                    : Mono.empty())
        // An embedded database runs its statements on the calling thread.
        .publishOn(Schedulers.boundedElastic());
  }

  /**
   * A save that is cancelled while it waits for an ID sends no INSERT, and has already rolled back.
   */
  private Mono<Object> fillUnlessCancelled(Object entity, @Nullable PersistentProperty<?> key) {
    AtomicBoolean cancelled = new AtomicBoolean();
    return queues
        .run(
            entity.getClass(),
            () -> {
              Object filled = fill(isNewWithKeyZero(entity) ? withNewKey(entity) : entity);
              if (key != null && cancelled.get()) {
                new GeneratedKey(key, entity, filled).unset();
              }
              return filled;
            })
        .doOnCancel(() -> cancelled.set(true));
  }

  private static Mono<?> unsetOnRollback(GeneratedKey key) {
    return TransactionSynchronizationManager.forCurrentTransaction()
        .filter(current -> current.isSynchronizationActive() && current.isActualTransactionActive())
        .doOnNext(current -> current.registerSynchronization(new UnsetOnRollback(key)))
        .onErrorComplete(NoTransactionException.class);
  }

  /** The reactive counterpart of {@link UnsavedKeys}. */
  private static final class UnsetOnRollback implements TransactionSynchronization {
    private final GeneratedKey key;
    private volatile boolean committing;

    UnsetOnRollback(GeneratedKey key) {
      this.key = key;
    }

    @Override
    public Mono<Void> beforeCommit(boolean readOnly) {
      committing = true;
      return Mono.empty();
    }

    @Override
    public Mono<Void> afterCompletion(int status) {
      return status == STATUS_ROLLED_BACK || (status == STATUS_UNKNOWN && !committing)
          ? Mono.fromRunnable(key::unset)
          : Mono.empty();
    }
  }
}
