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
      "idgen.public-id.keys=AAECAwQFBgcICQoLDA0ODw==",
      "idgen.json.large-longs-as-strings=true"
    })
abstract class CatalogFixture {
  static final long N = 394857203948572673L;
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  record Reply(int status, String body, String location) {
    Object at(String path) {
      assertThat(status).as(body).isBetween(200, 299);
      return JsonPath.read(body, path);
    }
  }

  @Autowired PublicIds publicIds;
  @Autowired Sections sections;

  @Value("http://127.0.0.1:${local.server.port}")
  String url;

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
