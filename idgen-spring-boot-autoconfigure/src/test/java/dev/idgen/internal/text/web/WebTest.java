package dev.idgen.internal.text.web;

import static dev.idgen.WebApps.PUBLIC;
import static dev.idgen.WebApps.urlOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.THROWABLE;

import dev.idgen.WebApps;
import dev.idgen.annotation.PublicId;
import dev.idgen.servers.Http;
import java.net.http.HttpResponse;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.convert.support.GenericConversionService;
import org.springframework.http.HttpEntity;
import org.springframework.validation.BindingResult;
import org.springframework.web.bind.WebDataBinder;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.InitBinder;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.mvc.method.annotation.MvcUriComponentsBuilder;

/** Real servers, with the same controller under MVC and WebFlux. */
class WebTest {
  record Reply(@PublicId("ord") long id) {}

  record Batch(@PublicId("ord") List<Long> ids) {}

  @SuppressWarnings("ArrayRecordComponent") // Users do put arrays in records.
  record Indexed(
      @PublicId("ord") long[] ids,
      @PublicId("ord") Long[] boxed,
      @PublicId("ord") Map<String, Long> named) {}

  record Shade(int depth) {}

  public static class Form {
    @PublicId("ord")
    private Long id;

    @PublicId("ord")
    private List<Long> more;

    public List<Long> getMore() {
      return more;
    }

    public void setMore(List<Long> more) {
      this.more = more;
    }

    public Long getId() {
      return id;
    }

    public void setId(Long id) {
      this.id = id;
    }
  }

  @RestController
  @EnableAutoConfiguration
  static class App {

    @GetMapping("/orders/{id}")
    Reply order(@PathVariable @PublicId("ord") long id) {
      return new Reply(id + 1);
    }

    @GetMapping("/find")
    String find(
        @RequestParam @PublicId("ord") Optional<Long> one,
        @RequestParam(defaultValue = "") @PublicId("ord") List<Long> many,
        @RequestParam(defaultValue = "0") long plain) {
      return one + " " + many + " " + plain;
    }

    @GetMapping("/form")
    String form(Form form, BindingResult binding) {
      return binding.hasErrors()
          ? "refused"
          : form.id
              + " "
              + form.more
              + " "
              + binding.getFieldValue("id")
              + " "
              + binding.getFieldValue("more");
    }

    @GetMapping("/batch")
    String batch(Batch batch) {
      return batch.ids.toString();
    }

    @GetMapping("/indexed")
    String indexed(Indexed form) {
      return Arrays.toString(form.ids);
    }

    @GetMapping("/broken")
    String broken() {
      throw new ClassCastException("A fault of the application.");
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
      return MvcUriComponentsBuilder.fromMethodName(App.class, "order", 41L).build().getPath();
    }

    @PostMapping("/orders")
    String post(@RequestBody Reply body) {
      return "" + body.id;
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SERVLET", "REACTIVE"})
  void publicIdsAreBoundAndNothingElseIs(WebApplicationType type) {
    try (var app = WebApps.builder(type, App.class).run()) {
      String url = urlOf(app);
      String id = PUBLIC.encode("ord", 41);
      assertThat(Http.get(url + "/orders/" + id).body())
          .isEqualTo("{\"id\":\"" + PUBLIC.encode("ord", 42) + "\"}");
      assertThat(Http.get(url + "/find?plain=5&one=" + id + "&many=" + id + "," + id).body())
          .isEqualTo("Optional[41] [41, 41] 5");
      assertThat(Http.get(url + "/find?many=" + id + "&many=" + id).body())
          .isEqualTo("Optional.empty [41, 41] 0");
      assertThat(Http.post(url + "/orders", "{\"id\":\"" + id + "\"}").body()).isEqualTo("41");
      assertThat(Http.get(url + "/find?one=" + id + "," + id).statusCode()).isEqualTo(400);
      assertThat(Http.get(url + "/form?id=" + id + "&more=" + id).body())
          .isEqualTo("41 [41] " + id + " " + id);
      for (String plain : List.of("id=41", "more=41", "more%5B0%5D=41")) {
        assertThat(Http.get(url + "/form?" + plain).body()).as(plain).isEqualTo("refused");
      }
      assertThat(Http.get(url + "/batch?ids=" + id).body()).isEqualTo("[41]");
      for (String indexed : List.of("41", id)) {
        assertThat(Http.get(url + "/batch?ids%5B0%5D=" + indexed).statusCode()).isEqualTo(400);
      }
      assertThat(Http.get(url + "/indexed?ids=" + id).body()).isEqualTo("[41]");
      assertThat(
              Stream.of("ids%5B0%5D=41", "ids%5B0%5D=" + id, "boxed%5B0%5D=41", "named%5Bk%5D=41"))
          .map(query -> Http.get(url + "/indexed?" + query).statusCode())
          .containsExactly(400, 400, 400, 400);
      assertThat(Http.get(url + "/broken").statusCode()).isEqualTo(500);
      assertThat(Http.get(url + "/shade?shade=teal").body()).isEqualTo("4");
      if (type == WebApplicationType.SERVLET) {
        assertThat(Http.get(url + "/link").body()).isEqualTo("/orders/" + id);
      }
      for (String bad :
          List.of("41", "0x29", "%20", "ord_" + "0".repeat(22), PUBLIC.encode("cus", 41))) {
        assertThat(
                List.of(
                    Http.get(url + "/orders/" + bad),
                    Http.get(url + "/find?one=" + bad),
                    Http.get(url + "/find?many=" + id + "&many=" + bad),
                    Http.post(url + "/orders", "{\"id\":\"" + bad + "\"}")))
            .as(bad)
            .extracting(HttpResponse::statusCode)
            .containsOnly(400);
      }
    }
  }

  @RestController
  static class WholeBody {
    @PostMapping("/bulk")
    void bulk(@RequestBody @PublicId("ord") List<Long> ids) {}
  }

  @RestController
  static class WholeResult {
    @GetMapping("/all")
    @PublicId("ord")
    List<Long> all() {
      return List.of(41L);
    }
  }

  @RestController
  static class WholeEntity {
    @PostMapping("/entity")
    void entity(@PublicId("ord") HttpEntity<Long> id) {}
  }

  @RestController
  static class RecordForm {
    @GetMapping("/again")
    void again(Reply form, BindingResult errors) {}
  }

  @RestController
  static class BadPrefix {
    @GetMapping("/prefix")
    void prefix(@RequestParam @PublicId("Ord") long id) {}
  }

  @ParameterizedTest
  @EnumSource(names = {"SERVLET", "REACTIVE"})
  void aHandlerWhosePublicIdCannotWorkFailsStartup(WebApplicationType type) {
    Map.of(
            WholeBody.class,
            "Use a record",
            WholeResult.class,
            "Use a record",
            WholeEntity.class,
            "Use a record",
            RecordForm.class,
            "class with setters",
            BadPrefix.class,
            "'Ord'")
        .forEach(
            (controller, words) ->
                assertThatThrownBy(() -> WebApps.builder(type, App.class, controller).run().close())
                    .extracting(NestedExceptionUtils::getMostSpecificCause, THROWABLE)
                    .hasMessageContaining(words));
  }
}
