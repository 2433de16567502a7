package dev.idgen.internal.text.web;

import static dev.idgen.WebApps.PUBLIC;
import static dev.idgen.WebApps.urlOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.numbers.OldForms;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.idgen.InvalidIdException;
import dev.idgen.WebApps;
import dev.idgen.annotation.PublicId;
import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import dev.idgen.servers.Http;
import dev.idgen.snowflake.SnowflakeGenerator;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.core.convert.support.GenericConversionService;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.http.ResponseEntity;
import org.springframework.validation.BindingResult;
import org.springframework.web.bind.WebDataBinder;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.InitBinder;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.method.ControllerAdviceBean;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;
import org.springframework.web.servlet.mvc.method.annotation.MvcUriComponentsBuilder;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.json.JsonMapper;

/** Real servers, with the same controller under MVC and WebFlux. */
class WebTest {
  private static final long N = 394857203948572673L;
  private static final String ID = PUBLIC.encode("ord", 41);

  record Reply(@PublicId("ord") String id) {}

  record Batch(@PublicId("ord") List<String> ids) {}

  @SuppressWarnings("ArrayRecordComponent") // Users do put arrays in records.
  record Indexed(@PublicId("ord") String[] ids, @PublicId("ord") Map<String, String> named) {}

  /** No check at startup looks so deep into a class of another package. */
  record Outer(OldForms.Form inner) {}

  record Shade(int depth) {}

  record Copy(long id, long count) {}

  @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
  interface Shape {}

  record Dot(long id) implements Shape {}

  public static class Form {
    @PublicId("ord")
    private String id;

    @PublicId("ord")
    private List<String> more;

    public List<String> getMore() {
      return more;
    }

    public void setMore(List<String> more) {
      this.more = more;
    }

    public String getId() {
      return id;
    }

    public void setId(String id) {
      this.id = id;
    }
  }

  @RestController
  @EnableAutoConfiguration
  static class App {
    private final JsonMapper mapper;

    App(JsonMapper mapper) {
      this.mapper = mapper;
    }

    /** Decodes the ID and wraps a failure, as a data layer does. */
    private static long numberOf(String id) {
      try {
        return PUBLIC.decode("ord", id);
      } catch (InvalidIdException e) {
        throw new InvalidDataAccessApiUsageException("", new IllegalArgumentException(e));
      }
    }

    @GetMapping("/orders/{id}")
    Reply order(@PathVariable @PublicId("ord") String id) {
      return new Reply(PUBLIC.encode("ord", numberOf(id) + 1));
    }

    @GetMapping("/plain/{id}")
    Reply plain(@PathVariable String id) {
      return order(id);
    }

    @PostMapping("/orders")
    String post(@RequestBody Reply body) {
      return "" + numberOf(body.id);
    }

    @GetMapping("/find")
    String find(
        @RequestParam @PublicId("ord") Optional<String> one,
        @RequestParam(defaultValue = "") @PublicId("ord") List<String> many,
        @RequestParam(defaultValue = "0") long plain) {
      return one + " " + many + " " + plain;
    }

    @GetMapping("/form")
    String form(Form form, BindingResult binding) {
      return binding.hasErrors()
          ? "refused"
          : form.id + " " + form.more + " " + binding.getFieldValue("id");
    }

    @GetMapping("/batch")
    String batch(Batch batch) {
      return batch.ids.toString();
    }

    @GetMapping("/indexed")
    String indexed(Indexed form) {
      return Arrays.toString(form.ids);
    }

    @GetMapping("/old-form")
    String oldForm(Outer form) {
      return "" + form.inner.id();
    }

    @GetMapping("/digits")
    Reply digits() {
      return new Reply("" + N);
    }

    @InitBinder
    void colours(WebDataBinder binder) {
      ((GenericConversionService) binder.getConversionService())
          .addConverter(String.class, Shade.class, name -> new Shade(name.length()));
    }

    @GetMapping("/shade")
    String shade(@RequestParam Shade shade) {
      return "" + shade.depth;
    }

    @GetMapping("/link")
    String link() {
      return MvcUriComponentsBuilder.fromMethodName(App.class, "order", ID).build().getPath();
    }

    @GetMapping("/copy")
    Copy copy() {
      return new Copy(N, 7);
    }

    @GetMapping("/copies")
    ResponseEntity<Flux<Copy>> copies() {
      return ResponseEntity.ok(Flux.just(copy(), copy()).publishOn(Schedulers.parallel()));
    }

    @GetMapping(path = "/events", produces = "text/event-stream")
    Flux<Copy> events() {
      return Flux.just(copy()).delayElements(Duration.ofMillis(20));
    }

    @GetMapping(path = "/lines", produces = "application/x-ndjson")
    Flux<Copy> lines() {
      return events();
    }

    @GetMapping("/conflict")
    void conflict() {
      throw new UnsupportedOperationException();
    }

    @ExceptionHandler(UnsupportedOperationException.class)
    Copy conflicting() {
      return copy();
    }

    @Bean
    RouterFunction<ServerResponse> servletRoutes() {
      return RouterFunctions.route()
          .GET(
              "/routed/{id}",
              request ->
                  ServerResponse.status(201)
                      .header("Number", "" + numberOf(request.pathVariable("id")))
                      .body(copy()))
          .GET(
              "/routed-async",
              request -> ServerResponse.async(later().map(ServerResponse.ok()::body)))
          .GET("/routed-future", request -> ServerResponse.ok().body(later().toFuture()))
          .GET(
              "/routed-events",
              request -> ServerResponse.sse(events -> later().subscribe(it -> send(it, events))))
          .POST("/routed-echo", request -> ServerResponse.ok().body(request.body(Copy.class)))
          .GET(
              "/routed-shapes",
              request ->
                  ServerResponse.ok()
                      .body(List.of(new Dot(N)), new ParameterizedTypeReference<List<Shape>>() {}))
          .GET("/routed-message", request -> ServerResponse.ok().body(message()))
          .build();
    }

    private Mono<Copy> later() {
      return Mono.just(copy()).delayElement(Duration.ofMillis(20));
    }

    private static void send(Copy event, ServerResponse.SseBuilder events) {
      try {
        events.send(event);
        events.complete();
      } catch (IOException e) {
        events.error(e);
      }
    }

    @Bean
    org.springframework.web.reactive.function.server.RouterFunction<?> reactiveRoutes() {
      return org.springframework.web.reactive.function.server.RouterFunctions.route()
          .GET(
              "/routed/{id}",
              request ->
                  org.springframework.web.reactive.function.server.ServerResponse.status(201)
                      .header("Number", "" + numberOf(request.pathVariable("id")))
                      .bodyValue(copy()))
          .build();
    }

    @GetMapping("/message")
    String message() {
      return mapper.writeValueAsString(copy());
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SERVLET", "REACTIVE"})
  void publicIdsAreBoundAndNothingElseIs(WebApplicationType type) {
    try (var app = WebApps.builder(type, App.class).run()) {
      String url = urlOf(app);
      checkParameters(url);
      checkForms(url);
      checkBadIds(url);
      checkLargeLongs(app);
      if (type == WebApplicationType.SERVLET) {
        assertThat(Http.get(url + "/link").body()).isEqualTo("/orders/" + ID);
        checkFunctionalEndpoints(url);
      }
    }
  }

  private static String body(String url) {
    return Http.get(url.replace("ID", ID)).body().replace(ID, "ID");
  }

  private static void checkParameters(String url) {
    assertThat(body(url + "/orders/ID")).isEqualTo("{\"id\":\"" + PUBLIC.encode("ord", 42) + "\"}");
    assertThat(body(url + "/find?plain=5&one=ID&many=ID,ID")).isEqualTo("Optional[ID] [ID, ID] 5");
    assertThat(body(url + "/find?one=&many=ID&many=ID")).isEqualTo("Optional.empty [ID, ID] 0");
    assertThat(body(url + "/find")).isEqualTo("Optional.empty [] 0");
    assertThat(Http.post(url + "/orders", "{\"id\":\"" + ID + "\"}").body()).isEqualTo("41");
    assertThat(Http.get(url + "/find?one=" + ID + "," + ID).statusCode()).isEqualTo(400);
    assertThat(body(url + "/shade?shade=teal")).isEqualTo("4");
  }

  private static void checkForms(String url) {
    assertThat(body(url + "/form?id=ID&more=ID")).isEqualTo("ID [ID] ID");
    assertThat(body(url + "/form?id=")).startsWith("null null");
    for (String plain : List.of("id=41", "more=41", "more%5B0%5D=41")) {
      assertThat(body(url + "/form?" + plain)).as(plain).isEqualTo("refused");
    }
    assertThat(
            Stream.of(
                "/batch?ids=ID",
                "/batch?ids%5B0%5D=ID",
                "/indexed?ids=ID",
                "/indexed?ids%5B0%5D=ID"))
        .map(path -> body(url + path))
        .containsOnly("[ID]");
    assertThat(
            Stream.of(
                "/batch?ids%5B0%5D=41",
                "/indexed?ids=41",
                "/indexed?ids%5B0%5D=41",
                "/indexed?named%5Bk%5D=41",
                "/old-form?inner.id=41"))
        .map(path -> Http.get(url + path).statusCode())
        .containsOnly(400);
  }

  private static void checkBadIds(String url) {
    String forged = "ord_" + "0".repeat(22);
    Map.of(
            "41",
            "A bare number",
            "0x29",
            "'0x29' is not a public ID",
            "%20",
            "is not a public ID",
            forged,
            "none of its keys",
            PUBLIC.encode("cus", 41),
            "prefix")
        .forEach(
            (bad, cause) ->
                assertThat(
                        List.of(
                            Http.get(url + "/orders/" + bad),
                            Http.get(url + "/plain/" + bad),
                            Http.get(url + "/routed/" + bad),
                            Http.post(url + "/orders", "{\"id\":\"" + bad + "\"}")))
                    .allSatisfy(
                        response -> {
                          assertThat(response.statusCode()).as("%s", response).isEqualTo(400);
                          assertThat(response.body()).contains(cause);
                        }));
    for (String bad : List.of("41", "0x29", "%20", PUBLIC.encode("cus", 41))) {
      assertThat(
              List.of(
                  Http.get(url + "/find?one=" + bad),
                  Http.get(url + "/find?many=" + ID + "&many=" + bad)))
          .extracting(HttpResponse::statusCode)
          .containsOnly(400);
    }
    HttpResponse<String> digits = Http.get(url + "/digits");
    assertThat(digits.statusCode()).isEqualTo(500);
    assertThat(digits.body()).doesNotContain("" + N);
  }

  private static void checkLargeLongs(ApplicationContext app) {
    String url = urlOf(app);
    String asNumber = "{\"id\":" + N + ",\"count\":7}";
    String asString = "{\"id\":\"" + N + "\",\"count\":7}";
    assertThat(body(url + "/copy")).as("with no Snowflake IDs").isEqualTo(asNumber);

    app.getBean(SnowflakeGenerator.class);

    assertThat(body(url + "/copy")).isEqualTo(asString);
    assertThat(body(url + "/conflict")).isEqualTo(asString);
    assertThat(body(url + "/copies")).isEqualTo("[" + asString + "," + asString + "]");
    assertThat(body(url + "/events")).isEqualToIgnoringWhitespace("data:" + asString);
    assertThat(body(url + "/lines").strip()).isEqualTo(asString);
    HttpResponse<String> routed = Http.get(url + "/routed/" + ID);
    assertThat(routed.body()).isEqualTo(asString);
    assertThat(routed.statusCode()).isEqualTo(201);
    assertThat(routed.headers().allValues("Number")).containsExactly("41");
    assertThat(body(url + "/message")).isEqualTo(asNumber);
  }

  private static void checkFunctionalEndpoints(String url) {
    String asNumber = "{\"id\":" + N + ",\"count\":7}";
    String asString = "{\"id\":\"" + N + "\",\"count\":7}";

    assertThat(Stream.of("/routed-async", "/routed-future", "/routed-events"))
        .allSatisfy(path -> assertThat(body(url + path)).as(path).contains(asString));
    assertThat(Http.post(url + "/routed-echo", asNumber).body()).isEqualTo(asString);
    assertThat(body(url + "/routed-shapes")).isEqualTo("[{\"@type\":\"Dot\",\"id\":\"%d\"}]", N);
    assertThat(body(url + "/routed-message")).isEqualTo(asNumber);
  }

  @Test
  @SuppressWarnings("UnusedMethod") // Only Spring reads the handlers.
  void idgensAnswerPrecedesAHandlerOfAllExceptionsButNotOneOfInvalidIds() {
    @ControllerAdvice
    class Everything {
      @ExceptionHandler(Exception.class)
      void handle() {}
    }
    @ControllerAdvice
    class Specific {
      @ExceptionHandler(InvalidIdException.class)
      void handle() {}
    }

    assertFirstAdvice(
        new ApplicationContextRunner().withBean(Everything.class, Everything::new),
        InvalidIdAdvice.class);
    assertFirstAdvice(
        new ApplicationContextRunner().withBean(Specific.class, Specific::new), Specific.class);
  }

  private static void assertFirstAdvice(ApplicationContextRunner runner, Class<?> first) {
    runner
        .withConfiguration(AutoConfigurations.of(IdgenAutoConfiguration.class))
        .run(
            context ->
                assertThat(ControllerAdviceBean.findAnnotatedBeans(context).get(0).getBeanType())
                    .isEqualTo(first));
  }
}
