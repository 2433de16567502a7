package dev.idgen.internal.text.web;

import dev.idgen.InvalidIdException;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.core.Ordered;
import org.springframework.web.reactive.DispatchExceptionHandler;
import org.springframework.web.reactive.HandlerResult;
import org.springframework.web.reactive.HandlerResultHandler;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebExceptionHandler;
import reactor.core.publisher.Mono;

/**
 * Passes an invalid ID in a functional endpoint of WebFlux to the controller advice, as Spring MVC
 * does by itself.
 */
public record InvalidIdHandler(
    ObjectProvider<DispatchExceptionHandler> advice, ObjectProvider<HandlerResultHandler> writers)
    implements WebExceptionHandler, Ordered {

  /** Precedes Spring Boot's error page. */
  @Override
  public int getOrder() {
    return -2;
  }

  @Override
  public Mono<Void> handle(ServerWebExchange exchange, Throwable failure) {
    boolean invalidId =
        Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
            .anyMatch(InvalidIdException.class::isInstance);
    return advice
        .orderedStream()
        .findFirst()
        .filter(any -> invalidId && !exchange.getResponse().isCommitted())
        .map(first -> first.handleError(exchange, failure))
        .orElseGet(() -> Mono.error(failure))
        .flatMap(result -> write(exchange, result));
  }

  private Mono<Void> write(ServerWebExchange exchange, HandlerResult result) {
    return writers
        .orderedStream()
        .filter(writer -> writer.supports(result))
        .findFirst()
        .orElseThrow()
        .handleResult(exchange, result);
  }
}
