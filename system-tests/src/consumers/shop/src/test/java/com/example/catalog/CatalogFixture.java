package com.example.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import com.jayway.jsonpath.JsonPath;
import dev.idgen.publicid.PublicIds;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.test.context.SpringBootTest;

/** Sends real requests to one running {@link CatalogApplication}. */
@SpringBootTest(
    classes = CatalogApplication.class,
    webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
    properties = {
      "server.address=127.0.0.1",
      "idgen.machine-id.value=2",
      "idgen.lease.store=none",
      "idgen.public-id.keys=AAECAwQFBgcICQoLDA0ODw==," + CatalogFixture.EARLIER_KEY,
      "spring.graphql.schema.locations=classpath:catalog/"
    })
abstract class CatalogFixture {
  static final long N = 394857203948572673L;
  static final String TICKET = "0199a3c5-7e1b-7c3d-9f00-5a6b7c8d9e0f";
  static final String EARLIER_KEY = "EBESExQVFhcYGRobHB0eHw==";

  /** Any Snowflake ID in decimal. */
  static final String NUMBER = "\\d{16}";

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  record Reply(int status, String body, String location) {
    Object at(String path) {
      assertThat(status).as(body).isBetween(200, 299);
      return JsonPath.read(body, path);
    }

    Reply withoutNumbers() {
      assertThat(location + " " + body).doesNotContainPattern(NUMBER);
      return this;
    }

    void isBadRequest(String cause) {
      assertThat(status).as(body).isEqualTo(400);
      assertThat(body).contains(cause);
    }
  }

  @Autowired PublicIds publicIds;
  @Autowired Sections sections;
  @Autowired Books books;

  @Value("http://127.0.0.1:${local.server.port}")
  String url;

  Book bookInASection() {
    Book book = new Book();
    book.section = sections.save(new Section());
    book.sequel = books.save(new Book()).id;
    book.blurb = new Book.Blurb(book.sequel);
    return books.save(book);
  }

  Reply get(String path) {
    return send("GET", path, "application/json", "");
  }

  /** Takes JSON with single quotes. */
  Reply send(String method, String path, String json) {
    return send(method, path, "application/json", json.replace('\'', '"'));
  }

  Reply send(String method, String path, String type, String body) {
    var request =
        HttpRequest.newBuilder(URI.create(url + path))
            .header("Content-Type", type)
            .header("Accept", method.equals("GET") ? type : "*/*")
            .method(method, HttpRequest.BodyPublishers.ofString(body));
    var response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
    return new Reply(
        response.statusCode(),
        response.body(),
        response.headers().firstValue("Location").orElse(""));
  }
}
