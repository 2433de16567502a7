package com.example.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import com.jayway.jsonpath.JsonPath;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.ApplicationContext;
import org.springframework.http.MediaType;
import org.springframework.web.client.RestClient;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;

class IdsAsTextTest extends CatalogFixture {
  @Autowired ApplicationContext context;

  @Test
  void typedIdsAreStringsInJson() {
    String json =
        "{'id':'7','book':'ID','more':['ID'],'tickets':{'ID':'%s'}}"
            .formatted(TICKET)
            .replace("ID", publicIds.encode("book", N));

    assertThat(send("POST", "/loans", json).body()).isEqualTo(json.replace('\'', '"'));
  }

  @Test
  void aRoundedOrRawIdIsABadRequest() {
    assertThat(Stream.of("{'id':3.94857E+17}", "{'book':" + N + "}", "{'tickets':{'41':null}}"))
        .map(json -> send("POST", "/loans", json).status())
        .containsExactly(400, 400, 400);
    assertThat(get("/filter?book=" + N).status()).isEqualTo(400);
  }

  @Test
  void aCopiedKeyIsAStringInAResponseAlone() {
    var copy = new CatalogController.Copy(N, 7);
    List<String> sent = new ArrayList<>();

    assertThat(get("/copy?id=" + N).body()).isEqualTo("{\"id\":\"" + N + "\",\"shelves\":7}");
    assertThat(get("/copy-later/" + N).body()).isEqualTo("{\"id\":\"" + N + "\",\"shelves\":7}");
    assertThat(send("GET", "/copy-events?id=" + N, "text/event-stream", "").body())
        .contains("{\"id\":\"" + N + "\",\"shelves\":7}");
    RestClient.builder()
        .messageConverters(
            context
                .getBean("requestMappingHandlerAdapter", RequestMappingHandlerAdapter.class)
                .getMessageConverters())
        .requestInterceptor(
            (request, body, next) -> {
              sent.add(new String(body, StandardCharsets.UTF_8));
              return next.execute(request, body);
            })
        .build()
        .post()
        .uri(url + "/loans")
        .contentType(MediaType.APPLICATION_JSON)
        .body(copy)
        .retrieve()
        .toBodilessEntity();
    assertThat(sent).containsExactly("{\"id\":" + N + ",\"shelves\":7}");
  }

  @Test
  void aClientSendsATypedIdAsItsText() {
    var ticket = new CatalogController.Ticket(UUID.fromString(TICKET));

    assertThat(context.getBean(CatalogApplication.TicketClient.class).ticket(ticket))
        .contains(TICKET);
  }

  @Test
  void aHateoasLinkHasPublicIds() {
    String path = "/links/" + publicIds.encode("book", N) + "/" + publicIds.encode("sec", N);

    assertThat(get(path).at("href")).isEqualTo(url + path);
  }

  @Test
  void springdocDocumentsTypedIdsAsStrings() {
    Reply api = get("/v3/api-docs");

    assertThat(
            Stream.of(
                "components.schemas.Loan.properties.id",
                "components.schemas.Loan.properties.book",
                "components.schemas.Loan.properties.more.items",
                "components.schemas.Loan.properties.tickets.additionalProperties",
                "components.schemas.KotlinIds.properties.typedData",
                "components.schemas.KotlinIds.properties.typedValue",
                "components.schemas.KotlinIds.properties.publicValue",
                "components.schemas.KotlinIds.properties.numberValue",
                "paths['/kotlin-number/{id}'].get.parameters[0].schema",
                "components.schemas.KotlinIds.properties.keyed.additionalProperties.items",
                "paths['/kotlin/{id}'].get.parameters[0].schema",
                "paths['/links/{book}/{section}'].get.parameters[0].schema",
                "paths['/filter'].get.parameters[0].schema",
                "paths['/filter'].get.responses['200'].content['application/json'].schema.additionalProperties"))
        .allSatisfy(schema -> assertThat(api.at(schema + ".type")).as(schema).isEqualTo("string"));
    assertThat(api.at("paths['/filter'].get.parameters[0].name")).isEqualTo("book");
    assertThat(api.body()).doesNotContain("ProblemDetail");
    assertThat(api.at("components.schemas.Loan.properties.id.example")).isEqualTo("" + N);
    assertThat(api.at("components.schemas.Loan.properties.tickets.additionalProperties.format"))
        .isEqualTo("uuid");
  }

  private String kotlinJson(String id) {
    return "{'publicValue':'ID','stringValue':'41','numberValue':'41','typedValue':'ID','nullable':'ID','typedData':'ID','keyed':{'ID':['ID']}}"
        .replace("ID", id)
        .replace('\'', '"');
  }

  @Test
  void kotlinValueClassesAndDataClassesAreTextInJson() {
    String id = publicIds.encode("ord", 41);
    String json = kotlinJson(id);

    assertThat(send("POST", "/kotlin", json).at("$")).isEqualTo(JsonPath.read(json, "$"));
    assertThat(send("POST", "/kotlin", json.replace("\"41\"", "41")).at("stringValue"))
        .isEqualTo("41");
    for (String name : List.of("publicValue", "typedValue", "nullable", "typedData")) {
      String raw = json.replace(name + "\":\"" + id + '"', name + "\":41");
      assertThat(send("POST", "/kotlin", raw).status()).as(name).isEqualTo(400);
    }
  }

  @Test
  void kotlinValueClassesAndDataClassesAreTextInUrls() {
    String id = publicIds.encode("ord", 41);

    assertThat(get("/kotlin/ID?data=ID&nullable=ID".replace("ID", id)).at("$"))
        .isEqualTo(JsonPath.read(kotlinJson(id), "$"));
    assertThat(
            Stream.of(
                "41?data=ID",
                "ID?data=41",
                "ID?data=ID&nullable=41",
                "ID?data=ID&nullable=41&nullable=41",
                publicIds.encode("cus", 41) + "?data=ID"))
        .map(path -> get("/kotlin/" + path.replaceAll("^ID|(?<==)ID", id)).status())
        .containsExactly(400, 400, 400, 400, 400);
    assertThat(get("/kotlin-form?id=" + id).body()).contains(id);
    assertThat(get("/kotlin-number/41").body()).isEqualTo("41");
    get("/kotlin-number/-1").isBadRequest("its constructor rejects the value");
    assertThat(get("/kotlin-form?id=41").status()).isEqualTo(400);
    assertThat(KotlinIdsKt.fetch(context.getBean(KotlinClient.class), id)).contains(id);
  }
}
