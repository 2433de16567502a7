package dev.idgen.internal.persistence.data;

import org.bson.Document;
import org.reactivestreams.Publisher;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.data.mongodb.core.ReactiveMongoOperations;
import org.springframework.data.mongodb.core.mapping.event.ReactiveBeforeConvertCallback;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Fills annotated properties for reactive Spring Data MongoDB. */
public final class ReactiveMongoIdCallback
    implements ReactiveBeforeConvertCallback<Object>, SmartInitializingSingleton {
  private final FillQueues queues = new FillQueues();
  private final EntityFiller filler;
  private final Flux<ReactiveMongoOperations> templates;

  /** The blocking and the reactive API share a mapping context, and therefore their plans. */
  public ReactiveMongoIdCallback(
      MongoIdCallback blocking, ObjectProvider<ReactiveMongoOperations> templates) {
    filler = blocking;
    this.templates = Flux.fromStream(templates::stream);
  }

  @Override
  public void afterSingletonsInstantiated() {
    for (EntityPlan plan : filler.plans.planKnownEntities()) {
      MongoKeys.checkStored(
          plan,
          (query, collection) ->
              templates
                  .flatMap(each -> each.find(query, Document.class, collection))
                  .toStream()
                  .toList());
    }
  }

  @Override
  public Publisher<Object> onBeforeConvert(Object document, String collection) {
    Object zero = filler.zeroKeyOf(document);
    if (zero == null) {
      return fill(document);
    }
    return templates
        .flatMap(each -> each.exists(MongoKeys.byKey(zero), document.getClass(), collection))
        .hasElement(true)
        .flatMap(
            stored ->
                stored
                    ? fill(document)
                    : queues.run(
                        document.getClass(), () -> filler.fill(filler.withNewKey(document))));
  }

  private Mono<Object> fill(Object document) {
    return filler.needsIds(document)
        ? queues.run(document.getClass(), () -> filler.fill(document))
        : Mono.just(document);
  }
}
