package com.example.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.publicid.PublicIds;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A section's key is an annotated {@code String}, and a book's is a typed ID. */
class DataRestTest extends CatalogFixture {

  private String create(String collection, String json) {
    Reply created = send("POST", collection, json);
    assertThat(created.status()).as(created.body()).isEqualTo(201);
    return created.location().substring(url.length());
  }

  private static String idOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  private long rawIdOf(String path) {
    return publicIds.decode(idOf(path).split("_", -1)[0], idOf(path));
  }

  @ParameterizedTest
  @CsvSource({"/sections, sec", "/books, book"})
  void anItemHasItsPublicIdThroughout(String collection, String prefix) {
    String path = create(collection, "{}");
    String raw = "" + rawIdOf(path);

    assertThat(path).startsWith(collection + "/" + prefix + "_");
    assertThat(get(path).at("_links.self.href")).isEqualTo(url + path);
    assertThat(get(path).at("id")).isEqualTo(idOf(path));
    assertThat(get(collection + "?size=1000").withoutNumbers().body())
        .contains(path)
        .doesNotContain(raw);
    for (String method : List.of("PUT", "PATCH", "GET", "DELETE")) {
      for (String bad : List.of(raw, publicIds.encode("other", N))) {
        assertThat(send(method, collection + "/" + bad, "{}").status()).as(method).isEqualTo(400);
      }
      Reply reply = send(method, path, "{}");
      assertThat(reply.status()).as(method + reply.body()).isBetween(200, 204);
    }
    assertThat(get(path).status()).isEqualTo(404);
  }

  @ParameterizedTest
  @CsvSource({"/sections, sec", "/books, book"})
  void putCreatesAnItemUnderItsPublicId(String collection, String prefix) {
    String path = collection + "/" + publicIds.encode(prefix, N);

    assertThat(send("PUT", path, "{}").location()).isEqualTo(url + path);
    assertThat(get(path).status()).isEqualTo(200);
  }

  @Test
  void putUpdatesAnItemWhoseKeyEqualsItsVersionAndABodyTakesNoRawId() {
    String path = "/sections/" + publicIds.encode("sec", 1);
    for (int shelves = 0; shelves < 4; shelves++) {
      assertThat(send("PUT", path, "{'shelves':" + shelves + "}").at("shelves")).isEqualTo(shelves);
    }
    assertThat(send("POST", "/sections", "{'id':1}").status()).isEqualTo(400);
  }

  @Test
  void aConflictDoesNotQuoteTheDatabase() {
    Reply reply = send("DELETE", "/sections/" + bookInASection().section.id, "").withoutNumbers();

    assertThat(reply.status()).isEqualTo(409);
    assertThat(reply.body()).contains("conflicts");
  }

  @Test
  void anAssociationInJsonTakesAPublicId() {
    String section = create("/sections", "{}");
    String book = create("/books", "{'section':'" + url + section + "'}");

    assertThat(get(book + "/section").at("id")).isEqualTo(idOf(section));
    assertThat(send("POST", "/books", "{'section':'/sections/" + rawIdOf(section) + "'}").status())
        .isEqualTo(400);
  }

  @ParameterizedTest
  @CsvSource({"/sections, /books, /books", "/books, /related, /sections"})
  void anAssociationResourceTakesPublicIds(String owners, String property, String targets) {
    String association = create(owners, "{}") + property;
    String target = create(targets, "{}");
    String member = association + "/" + idOf(target);

    assertThat(send("POST", association, "text/uri-list", targets + "/" + rawIdOf(target)).status())
        .isEqualTo(400);
    assertThat(send("POST", association, "text/uri-list", url + target).status()).isEqualTo(204);
    assertThat(get(association + "/" + rawIdOf(target)).status()).isEqualTo(400);
    assertThat(get(member).at("id")).isEqualTo(idOf(target));
    String earlier =
        PublicIds.withKeys(List.of(EARLIER_KEY))
            .encode(idOf(target).split("_", -1)[0], rawIdOf(target));
    assertThat(get(association + "/" + earlier).at("id")).isEqualTo(idOf(target));
    assertThat(send("DELETE", member, "").status()).isEqualTo(204);
    assertThat(get(member).status()).isEqualTo(404);
  }

  @Test
  void aSearchTakesPublicIds() {
    String section = create("/sections", "{}");
    String sequel = publicIds.encode("book", 41);
    String book = create("/books", "{'sequel':'" + sequel + "'}");

    assertThat(get("/sections/search/findByIdIn?ids=" + idOf(section)).body()).contains(section);
    assertThat(get("/books/search/findBySequel?sequel=" + sequel).body()).contains(book);
    assertThat(get("/sections/search/findByIdIn?ids=41").status()).isEqualTo(400);
    assertThat(get("/books/search/findBySequel?sequel=41").status()).isEqualTo(400);
  }

  @Test
  void aControllerLoadsAnEntityByItsTypedId() {
    String book = create("/books", "{}");

    assertThat(get("/titles/" + idOf(book)).body()).isEqualTo('"' + idOf(book) + '"');
    assertThat(get("/titles/" + rawIdOf(book)).status()).isEqualTo(400);
  }

  @Test
  void theJsonSchemaSaysString() {
    Reply section = send("GET", "/profile/sections", "application/schema+json", "");
    Reply book = send("GET", "/profile/books", "application/schema+json", "");

    assertThat(
            List.of(
                section.at("properties.id.type"),
                book.at("properties.id.type"),
                book.at("properties.sequel.type")))
        .containsOnly("string");
    assertThat(section.at("properties.shelves.type")).isEqualTo("integer");
  }
}
