package com.example.catalog;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.data.rest.webmvc.config.RepositoryRestConfigurer;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.support.RestClientAdapter;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.invoker.HttpServiceProxyFactory;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;

/** A second application, with pages, Data REST, GraphQL, HTTP interface clients and Kotlin. */
@SpringBootApplication
class CatalogApplication {
  interface TicketClient {
    @GetExchange("/tickets/{id}")
    String ticket(@PathVariable CatalogController.Ticket id);
  }

  @Bean
  RepositoryRestConfigurer exposedIds() {
    return RepositoryRestConfigurer.withConfig(
        rest -> rest.exposeIdsFor(Section.class, Book.class));
  }

  @Bean
  RouterFunction<ServerResponse> laterCopies() {
    var later = CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS);
    return RouterFunctions.route()
        .GET(
            "/copy-later/{id}",
            request -> {
              var copy = new CatalogController.Copy(Long.parseLong(request.pathVariable("id")), 7);
              return ServerResponse.async(
                  CompletableFuture.supplyAsync(() -> ServerResponse.ok().body(copy), later));
            })
        .build();
  }

  @Bean
  @Lazy
  HttpServiceProxyFactory clients(@Value("${local.server.port}") int port) {
    return HttpServiceProxyFactory.builderFor(
            RestClientAdapter.create(RestClient.create("http://127.0.0.1:" + port)))
        .build();
  }

  @Bean
  @Lazy
  TicketClient ticketClient(HttpServiceProxyFactory clients) {
    return clients.createClient(TicketClient.class);
  }

  @Bean
  @Lazy
  KotlinClient kotlinClient(HttpServiceProxyFactory clients) {
    return clients.createClient(KotlinClient.class);
  }
}
