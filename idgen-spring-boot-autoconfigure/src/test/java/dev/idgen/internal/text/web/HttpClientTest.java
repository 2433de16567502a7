package dev.idgen.internal.text.web;

import static dev.idgen.WebApps.PUBLIC;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.idgen.annotation.PublicId;
import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import dev.idgen.internal.text.web.WrapperWebTest.OrderId;
import dev.idgen.internal.text.web.WrapperWebTest.ShopId;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.support.RestClientAdapter;
import org.springframework.web.client.support.RestClientHttpServiceGroupConfigurer;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.invoker.HttpServiceProxyFactory;
import org.springframework.web.service.registry.ImportHttpServices;

/** HTTP interface clients, against a server that answers with what it received. */
class HttpClientTest {
  private static final String ID = PUBLIC.encode("ord", 41);
  private static HttpServer server;

  private final ApplicationContextRunner runner =
      new ApplicationContextRunner()
          .withConfiguration(AutoConfigurations.of(IdgenAutoConfiguration.class));

  public interface Orders {
    @GetExchange("/orders/{id}")
    String annotated(
        @PathVariable @PublicId("ord") String id,
        @RequestParam Set<OrderId> many,
        @RequestParam OrderId[] array,
        @RequestParam Optional<OrderId> one,
        @RequestParam long page);

    @GetExchange("/orders/{id}")
    String typed(
        @PathVariable OrderId id,
        @RequestParam List<OrderId> many,
        @RequestParam(required = false) OrderId none,
        @RequestParam Map<String, Object> more,
        @RequestHeader("Shop") ShopId shop);

    default String first(@PathVariable OrderId id) {
      return annotated(id.value(), Set.of(id), new OrderId[] {id}, Optional.of(id), 41);
    }
  }

  @BeforeAll
  static void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          byte[] body =
              (exchange.getRequestURI() + " " + exchange.getRequestHeaders().getFirst("Shop"))
                  .getBytes(StandardCharsets.UTF_8);
          exchange.sendResponseHeaders(200, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    server.start();
  }

  @AfterAll
  static void stop() {
    server.stop(0);
  }

  private static String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  static <C> C client(Class<C> type, String url) {
    return HttpServiceProxyFactory.builderFor(RestClientAdapter.create(RestClient.create(url)))
        .build()
        .createClient(type);
  }

  private static void assertSendsText(Orders orders) {
    OrderId id = new OrderId(ID);
    assertThat(orders.first(id))
        .isEqualTo("/orders/ID?many=ID&array=ID&one=ID&page=41 null".replace("ID", ID));
    assertThat(orders.typed(id, List.of(id, id), null, Map.of("other", id), new ShopId(7)))
        .isEqualTo("/orders/ID?many=ID&many=ID&other=ID 7".replace("ID", ID));
  }

  @Test
  void aClientBeanSendsPublicAndTypedIdsAsText() {
    runner
        .withBean(Orders.class, () -> client(Orders.class, url()))
        .run(context -> assertSendsText(context.getBean(Orders.class)));
  }

  @ImportHttpServices(Orders.class)
  static class Group {
    @Bean
    RestClientHttpServiceGroupConfigurer baseUrl() {
      return groups -> groups.forEachClient((group, client) -> client.baseUrl(url()));
    }
  }

  @Test
  void anImportedClientDoesToo() {
    runner
        .withUserConfiguration(Group.class)
        .run(context -> assertSendsText(context.getBean(Orders.class)));
  }
}
