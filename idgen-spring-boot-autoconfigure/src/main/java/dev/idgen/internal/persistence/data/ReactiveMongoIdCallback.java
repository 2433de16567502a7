package dev.idgen.internal.persistence.data;

import org.reactivestreams.Publisher;
import org.springframework.data.mongodb.core.mapping.event.ReactiveBeforeConvertCallback;
import reactor.core.publisher.Mono;

/** Fills annotated properties for reactive Spring Data MongoDB. */
public final class ReactiveMongoIdCallback implements ReactiveBeforeConvertCallback<Object> {
  private final FillQueues queues = new FillQueues();
  private final EntityFiller filler;

  /** The blocking and the reactive API share a mapping context, and therefore their plans. */
  public ReactiveMongoIdCallback(MongoIdCallback blocking) {
    filler = blocking;
  }

  @Override
  public Publisher<Object> onBeforeConvert(Object document, String collection) {
    return filler.needsIds(document)
        ? queues.run(document.getClass(), () -> filler.fill(document))
        : Mono.just(document);
  }
}
