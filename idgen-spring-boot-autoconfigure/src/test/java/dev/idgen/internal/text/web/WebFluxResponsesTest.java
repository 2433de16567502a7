package dev.idgen.internal.text.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.internal.text.jackson3.Jackson3IdModule;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.reactivestreams.Publisher;
import org.springframework.core.ResolvableType;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.MediaType;
import org.springframework.http.codec.ServerSentEventHttpMessageWriter;
import org.springframework.http.codec.json.JacksonJsonEncoder;
import org.springframework.mock.http.server.reactive.MockServerHttpRequest;
import org.springframework.mock.http.server.reactive.MockServerHttpResponse;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.json.JsonMapper;

class WebFluxResponsesTest {
  @Test
  void anEventHasStringsEvenIfTheServerAsksForItLater() {
    var scope = new ResponseScope();
    var mapper = JsonMapper.builder().addModule(new Jackson3IdModule(scope::isActive)).build();
    var writer = new ServerSentEventHttpMessageWriter(new JacksonJsonEncoder(mapper));
    var busy =
        new MockServerHttpResponse() {
          @Override
          protected Mono<Void> writeAndFlushWithInternal(
              Publisher<? extends Publisher<? extends DataBuffer>> events) {
            return super.writeAndFlushWithInternal(
                Flux.from(events).publishOn(Schedulers.parallel()));
          }
        };
    var type = ResolvableType.forClass(Long.class);

    new WebFluxResponses<>(writer, scope)
        .write(
            Flux.just(Long.MAX_VALUE),
            type,
            type,
            MediaType.TEXT_EVENT_STREAM,
            MockServerHttpRequest.get("/").build(),
            busy,
            Map.of())
        .block();

    assertThat(busy.getBodyAsString().block()).contains("\"" + Long.MAX_VALUE + "\"");
  }
}
