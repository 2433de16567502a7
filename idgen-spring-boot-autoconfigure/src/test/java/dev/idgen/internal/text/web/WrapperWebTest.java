package dev.idgen.internal.text.web;

import static dev.idgen.WebApps.PUBLIC;
import static dev.idgen.WebApps.urlOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.WebApps;
import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.PublicId;
import dev.idgen.servers.Http;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.core.convert.ConversionService;
import org.springframework.validation.BindingResult;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.support.RestClientAdapter;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.invoker.HttpServiceProxyFactory;
import org.springframework.web.servlet.mvc.method.annotation.MvcUriComponentsBuilder;

/** Typed IDs on real servers, with the same controller under MVC and WebFlux. */
class WrapperWebTest {
  private static final String ID = PUBLIC.encode("ord", 41);
  private static final String TOKEN = "0199a3c5-7e1b-7c3d-9f00-5a6b7c8d9e0f";

  @IdWrapper
  public record OrderId(@PublicId("ord") String value) {}

  @IdWrapper
  public record ShopId(long value) {
    public ShopId {
      if (value < 0) {
        throw new IllegalStateException("negative");
      }
    }
  }

  @IdWrapper
  public record Token(UUID value) {}

  /** Spring can bind its value as a nested property, where it does not see the annotation. */
  @IdWrapper
  public static final class Ticket {
    @PublicId("ord")
    private final String number;

    public Ticket(String value) {
      this.number = value;
    }
  }

  record RecordForm(OrderId id, List<OrderId> more, Ticket ticket, Integer quantity) {}

  public static class BeanForm {
    private OrderId id;

    public OrderId getId() {
      return id;
    }

    public void setId(OrderId id) {
      this.id = id;
    }
  }

  @RestController
  @EnableAutoConfiguration
  static class App {
    @GetMapping("/orders/{id}")
    OrderId next(@PathVariable OrderId id) {
      return new OrderId(PUBLIC.encode("ord", PUBLIC.decode("ord", id.value) + 1));
    }

    @GetMapping("/find")
    String find(
        @RequestParam Optional<OrderId> one,
        @RequestParam(required = false) List<OrderId> many,
        @RequestParam(required = false) ShopId shop,
        @RequestParam(required = false) Token token) {
      return (one + " " + many + " " + shop + " " + token).replace("value=", "").replace(ID, "41");
    }

    @PostMapping("/orders")
    String post(@RequestBody List<OrderId> ids) {
      return "" + PUBLIC.decode("ord", ids.get(0).value);
    }

    @GetMapping("/record")
    String record(RecordForm form) {
      return form.id + " " + form.more + " " + (form.ticket == null ? null : form.ticket.number);
    }

    @GetMapping("/record-again")
    String recordAgain(RecordForm form, BindingResult errors) {
      var editor = errors.findEditor("id", null); // As a view's form tags do.
      editor.setValue(
          errors.getRawFieldValue("id") == null
              ? errors.getFieldValue("id")
              : errors.getRawFieldValue("id"));
      return errors.getErrorCount() + " " + editor.getAsText();
    }

    @GetMapping("/bean")
    String bean(BeanForm form, BindingResult errors) {
      return errors.hasErrors() ? "rejected" : form.id + " " + errors.getFieldValue("id");
    }

    @GetMapping("/link")
    String link() {
      OrderId id = new OrderId(ID);
      return MvcUriComponentsBuilder.fromMethodName(App.class, "next", id).build().getPath()
          + " "
          + MvcUriComponentsBuilder.fromMethodName(
                  App.class, "find", Optional.of(id), List.of(id), new ShopId(7), null)
              .build()
              .getQuery();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SERVLET", "REACTIVE"})
  void typedIdsAreBoundAndShownAsText(WebApplicationType type) {
    try (var app = WebApps.builder(type, App.class).run()) {
      String url = urlOf(app);
      checkParameters(url);
      checkForms(url);
      checkBadValues(url);
      checkSharedConversions(
          url,
          app.getBean(
              type == WebApplicationType.SERVLET
                  ? "mvcConversionService"
                  : "webFluxConversionService",
              ConversionService.class));
      if (type == WebApplicationType.SERVLET) {
        assertThat(Http.get(url + "/record-again?quantity=x&id=" + ID).body()).isEqualTo("1 " + ID);
        assertThat(Http.get(url + "/link").body())
            .isEqualTo("/orders/ID one=ID&many=ID&shop=7".replace("ID", ID));
      }
    }
  }

  interface Client {
    @GetExchange("/orders/{id}")
    String typed(@PathVariable OrderId id);

    @GetExchange("/orders/{id}")
    String annotated(@PathVariable @PublicId("ord") String id);
  }

  /** The manual's remedy for code that idgen cannot reach, such as a client that is not a bean. */
  private static void checkSharedConversions(String url, ConversionService conversions) {
    Client client =
        HttpServiceProxyFactory.builderFor(RestClientAdapter.create(RestClient.create(url)))
            .conversionService(conversions)
            .build()
            .createClient(Client.class);

    assertThat(conversions.convert(new OrderId(ID), String.class)).isEqualTo(ID);
    assertThat(conversions.convert(ID, OrderId.class)).isEqualTo(new OrderId(ID));
    assertThat(List.of(client.typed(new OrderId(ID)), client.annotated(ID)))
        .containsOnly('"' + PUBLIC.encode("ord", 42) + '"');
  }

  private static void checkParameters(String url) {
    assertThat(Http.get(url + "/orders/" + ID).body())
        .isEqualTo('"' + PUBLIC.encode("ord", 42) + '"');
    assertThat(
            Http.get(url + "/find?one=ID&many=ID,ID&shop=7&token=".replace("ID", ID) + TOKEN)
                .body())
        .isEqualTo("Optional[OrderId[41]] [OrderId[41], OrderId[41]] ShopId[7] Token[%s]", TOKEN);
    assertThat(Http.get(url + "/find?one=&shop=").body())
        .isEqualTo("Optional.empty null null null");
    assertThat(Http.post(url + "/orders", "[\"" + ID + "\"]").body()).isEqualTo("41");
  }

  private static void checkForms(String url) {
    assertThat(Http.get(url + "/record?id=ID&more%5B0%5D=ID&ticket=ID".replace("ID", ID)).body())
        .isEqualTo("OrderId[value=ID] [OrderId[value=ID]] ID".replace("ID", ID));
    assertThat(Http.get(url + "/bean?id=" + ID).body()).isEqualTo("OrderId[value=%s] %s", ID, ID);
    assertThat(Http.get(url + "/bean?id=41").body()).isEqualTo("rejected");
  }

  private static void checkBadValues(String url) {
    for (String bad : List.of("41", "%20", PUBLIC.encode("cus", 41))) {
      for (String path :
          List.of(
              "/orders/",
              "/find?one=",
              "/find?many=",
              "/record?id=",
              "/record?id.value=",
              "/record?ticket.value=",
              "/record?more%5B0%5D=",
              "/record?more%5B0%5D.value=")) {
        assertThat(Http.get(url + path + bad).statusCode()).as(path + bad).isEqualTo(400);
      }
      assertThat(Http.post(url + "/orders", "[\"" + bad + "\"]").statusCode()).isEqualTo(400);
    }
    String forged = "ord_" + "0".repeat(22);
    assertThat(Http.get(url + "/orders/" + forged).statusCode()).isEqualTo(400);
    assertThat(Http.post(url + "/orders", "[\"" + forged + "\"]").statusCode()).isEqualTo(400);
    for (String bad : List.of("shop=x", "shop=-1", "shop=3.9E17", "token=1-1-1-1-1")) {
      assertThat(Http.get(url + "/find?" + bad).statusCode()).as(bad).isEqualTo(400);
    }
  }
}
