package dev.idgen.internal.text.web;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import org.reactivestreams.Subscription;
import org.springframework.core.ResolvableType;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.MediaType;
import org.springframework.http.ReactiveHttpOutputMessage;
import org.springframework.http.codec.HttpMessageWriter;
import org.springframework.http.codec.ServerSentEventHttpMessageWriter;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.http.server.reactive.ServerHttpResponseDecorator;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Operators;
import reactor.util.context.Context;

/** Hands each element of a WebFlux response to its writer within a {@link ResponseScope}. */
public record WebFluxResponses<T>(HttpMessageWriter<T> writer, ResponseScope scope)
    implements HttpMessageWriter<T> {

  @Override
  public List<MediaType> getWritableMediaTypes() {
    return writer.getWritableMediaTypes();
  }

  @Override
  public List<MediaType> getWritableMediaTypes(ResolvableType element) {
    return writer.getWritableMediaTypes(element);
  }

  @Override
  public boolean canWrite(ResolvableType element, @Nullable MediaType media) {
    return writer.canWrite(element, media);
  }

  @Override
  public Mono<Void> write(
      Publisher<? extends T> body,
      ResolvableType element,
      @Nullable MediaType media,
      ReactiveHttpOutputMessage message,
      Map<String, Object> hints) {
    return writer.write(scoped(body), element, media, message, hints);
  }

  @Override
  public Mono<Void> write(
      Publisher<? extends T> body,
      ResolvableType actual,
      ResolvableType element,
      @Nullable MediaType media,
      ServerHttpRequest request,
      ServerHttpResponse response,
      Map<String, Object> hints) {
    ServerHttpResponse target =
        writer instanceof ServerSentEventHttpMessageWriter ? scopedEvents(response) : response;
    return writer.write(scoped(body), actual, element, media, request, target, hints);
  }

  /** An event is not encoded when it arrives, but when the response subscribes to it. */
  private ServerHttpResponse scopedEvents(ServerHttpResponse response) {
    return new ServerHttpResponseDecorator(response) {
      @Override
      public Mono<Void> writeAndFlushWith(
          Publisher<? extends Publisher<? extends DataBuffer>> events) {
        return super.writeAndFlushWith(
            Flux.from(events)
                .<Publisher<DataBuffer>>map(
                    event -> subscriber -> scope.run(() -> event.subscribe(subscriber))));
      }
    };
  }

  /** Writers tell one value from a stream by its type. Fusion would bypass the subscriber. */
  private <E> Publisher<E> scoped(Publisher<E> body) {
    var lift = Operators.<E, E>lift((source, encoder) -> new Scoped<>(encoder, scope));
    return body instanceof Mono<E> one
        ? one.hide().transform(lift)
        : Flux.from(body).hide().transform(lift);
  }

  private record Scoped<E>(CoreSubscriber<? super E> encoder, ResponseScope scope)
      implements CoreSubscriber<E> {
    @Override
    public Context currentContext() {
      return encoder.currentContext();
    }

    @Override
    public void onSubscribe(Subscription subscription) {
      encoder.onSubscribe(subscription);
    }

    @Override
    public void onNext(E element) {
      scope.run(() -> encoder.onNext(element));
    }

    @Override
    public void onError(Throwable failure) {
      encoder.onError(failure);
    }

    @Override
    public void onComplete() {
      encoder.onComplete();
    }
  }
}
