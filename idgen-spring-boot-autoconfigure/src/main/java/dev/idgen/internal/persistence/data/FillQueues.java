package dev.idgen.internal.persistence.data;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.idgen.IdUnavailableException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeansException;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/**
 * Generates IDs off the event loop, because any call to a generator may wait for its store.
 *
 * <p>Each entity type has one thread, which ends when it is idle. So the entities of a batch get
 * their IDs in order, and an outage blocks neither a shared scheduler nor the entities that do not
 * need that store. When a generator fails, the saves that were queued behind that call fail with it
 * instead of each waiting in turn.
 */
final class FillQueues {
  private final Map<Class<?>, Queue> queues = new ConcurrentHashMap<>();

  Mono<Object> run(Class<?> entityType, Supplier<Object> fill) {
    return Mono.defer(() -> queues.computeIfAbsent(entityType, Queue::new).run(fill));
  }

  private static final class Queue {
    private final Scheduler thread;
    private volatile @Nullable RuntimeException lastFailure;

    Queue(Class<?> entityType) {
      var threads = new CustomizableThreadFactory("idgen-" + entityType.getSimpleName() + "-");
      threads.setDaemon(true);
      // Adding to this kind of queue takes no lock.
      var executor =
          new ThreadPoolExecutor(1, 1, 10, SECONDS, new LinkedTransferQueue<>(), threads);
      executor.allowCoreThreadTimeOut(true);
      // Without a trampoline, a cancelled save would interrupt the generator and fail the others.
      thread = Schedulers.fromExecutor(executor, /* trampoline= */ true);
    }

    Mono<Object> run(Supplier<Object> fill) {
      RuntimeException failureWhenQueued = lastFailure;
      return Mono.fromSupplier(
              () -> {
                RuntimeException failure = lastFailure;
                if (failure != null && !failure.equals(failureWhenQueued)) {
                  throw failure;
                }
                try {
                  return fill.get();
                } catch (IdUnavailableException | BeansException e) {
                  lastFailure = e;
                  throw e;
                }
              })
          .subscribeOn(thread);
    }
  }
}
