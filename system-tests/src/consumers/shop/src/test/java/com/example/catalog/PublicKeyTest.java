package com.example.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.client.RestClient;

/** Frameworks that know nothing of idgen show the public ID. */
class PublicKeyTest extends CatalogFixture {
  private static final String FORM = "application/x-www-form-urlencoded";

  @Autowired JdbcClient sql;

  private static String lastSegment(String location) {
    return location.replaceAll(".*/|;.*", "");
  }

  @Test
  void pagesFormsAndRedirectsHaveThePublicId() {
    String section =
        lastSegment(send("POST", "/pages/sections", FORM, "").withoutNumbers().location());
    Reply added = send("POST", "/pages/books", FORM, "sequel=&section=" + section).withoutNumbers();
    String book = lastSegment(added.location());
    Reply page = send("GET", "/pages/books/" + book, "text/html", "").withoutNumbers();

    assertThat(section).startsWith("sec_");
    assertThat(book).startsWith("book_");
    assertThat(page.body())
        .contains(
            "<title>" + book + "<",
            "href=\"/pages/books/" + book + '"',
            "href=\"/sections/" + section + '"',
            "name=\"section\" value=\"" + section + '"',
            "name=\"sequel\" value=\"" + book + '"',
            "const book = \"" + book + "\";");
    String prequel =
        lastSegment(
            send("POST", "/pages/books", FORM, "sequel=" + book + "&section=" + section)
                .location());
    assertThat(get("/books/" + prequel).withoutNumbers().at("sequel")).isEqualTo(book);
  }

  @Test
  void aLocationHeaderAndAPlainClientHaveThePublicId() {
    String location = send("POST", "/pages/blank-books", FORM, "").withoutNumbers().location();
    BookId id = new BookId(lastSegment(location));
    RestClient client = RestClient.create(url);
    var loan = new CatalogController.Loan(7L, id, List.of(id), Map.of());

    assertThat(client.get().uri("/titles/{id}", id).retrieve().body(BookId.class)).isEqualTo(id);
    assertThat(
            client
                .post()
                .uri("/loans")
                .header("Content-Type", "application/json")
                .body(loan)
                .retrieve()
                .body(CatalogController.Loan.class))
        .isEqualTo(loan);
  }

  @Test
  void aProjectionGsonAndAJsonColumnHaveThePublicId() {
    Book book = bookInASection();

    assertThat(get("/briefs/" + book.section.id).withoutNumbers().at("id"))
        .isEqualTo(book.section.id);
    assertThat(new Gson().toJson(book))
        .contains(book.id.value(), book.section.id)
        .doesNotContainPattern(NUMBER);
    assertThat(books.findById(book.id).orElseThrow().blurb).isEqualTo(book.blurb);
    assertThat(
            sql.sql("select blurb from book where id = ?")
                .param(publicIds.decode("book", book.id.value()))
                .query(String.class)
                .single())
        .isEqualTo("{\"similar\":\"" + book.sequel + "\"}");
  }

  @Test
  void aBadIdIsABadRequestThatNamesTheCause() {
    for (String path : List.of("/briefs/", "/sections/", "/pages/books/", "/books/", "/titles/")) {
      String prefix = path.equals("/briefs/") || path.equals("/sections/") ? "sec" : "book";
      Map.of(
              prefix + "_" + "0".repeat(22),
              "none of its keys",
              "41",
              "A bare number",
              publicIds.encode("other", N),
              "prefix")
          .forEach((id, cause) -> get(path + id).isBadRequest(cause));
    }
    send("POST", "/books", "{'sequel':'book_" + "0".repeat(22) + "'}")
        .isBadRequest("none of its keys");
    send("POST", "/books", "{'sequel':41}").isBadRequest("A bare number");
    send("POST", "/pages/books", FORM, "section=sec_" + "0".repeat(22))
        .isBadRequest("none of its keys");
  }

  @Test
  void theDigitsThatSqlReadsNeverReachAResponse() {
    bookInASection();

    assertThat(List.of(get("/sql/sections"), get("/sql/books")))
        .extracting(reply -> reply.withoutNumbers().status())
        .containsOnly(500);
  }

  /** The texts are those that idgen gave while a public ID was a {@code long} in Java. */
  @Test
  void rowsAndUrlsFromBeforeTheUpgradeWork() {
    String section = "sec_0kgzUASGcx1uVP9UmqLgc9";
    String book = "book_3uBT5yqoTNlKo3lXLfVNGf";
    sql.sql("insert into section (id, version, shelves) values (264905529753600000, 0, 3)")
        .update();
    sql.sql("insert into book (id, section_id) values (264905529753600001, 264905529753600000)")
        .update();

    assertThat(get("/sections/" + section).withoutNumbers().at("id")).isEqualTo(section);
    assertThat(get("/books/" + book).withoutNumbers().at("id")).isEqualTo(book);
    assertThat(get("/books/" + book + "/section").withoutNumbers().at("id")).isEqualTo(section);
    assertThat(send("PATCH", "/sections/" + section, "{'shelves':4}").at("shelves")).isEqualTo(4);
    assertThat(
            sql.sql("select shelves from section where id = 264905529753600000")
                .query(Long.class)
                .single())
        .isEqualTo(4);
    assertThat(
            sql.sql("select section_id from book where id = 264905529753600001")
                .query((row, i) -> row.getObject("section_id"))
                .single())
        .isEqualTo(264905529753600000L);
  }
}
