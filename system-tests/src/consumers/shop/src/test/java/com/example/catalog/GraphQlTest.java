package com.example.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GraphQlTest extends CatalogFixture {

  /** Takes a query with single quotes. */
  private Reply query(String query, Object... arguments) {
    String escaped = query.formatted(arguments).replace("'", "\\\"");
    return send("POST", "/graphql", "application/json", "{\"query\":\"" + escaped + "\"}");
  }

  @Test
  void anIdIsItsTextAsAFieldAndAsAnArgument() {
    Book book = bookInASection();

    assertThat(
            query("{book(id:'%s'){id sequel section{id}}}", book.id)
                .withoutNumbers()
                .at("data.book"))
        .isEqualTo(
            Map.of(
                "id",
                book.id.value(),
                "sequel",
                book.sequel.value(),
                "section",
                Map.of("id", book.section.id)));
    assertThat(query("{tickets(filter:{ids:['%s']})}", TICKET).at("data.tickets"))
        .isEqualTo(List.of(TICKET));
  }

  @Test
  void aKeysetCursorHoldsATypedId() {
    List<String> ids = Stream.generate(() -> books.save(new Book()).id.value()).limit(3).toList();
    String page = "{books(first:1%s){edges{cursor node{id}}}}";

    String after = "";
    for (int i = 2; i >= 0; i--) {
      Reply reply = query(page, after);
      assertThat(reply.at("data.books.edges[0].node.id")).isEqualTo(ids.get(i));
      String cursor = (String) reply.at("data.books.edges[0].cursor");
      assertThat(new String(Base64.getDecoder().decode(cursor), UTF_8))
          .contains(ids.get(i))
          .doesNotContainPattern(NUMBER);
      after = ",after:'" + cursor + "'";
    }
  }

  @Test
  void aBadIdIsABadRequestThatNamesTheCause() {
    String zeros = "0".repeat(22);
    Map.of(
            "{book(id:'book_" + zeros + "'){id}}",
            "none of its keys",
            "{book(id:41){id}}",
            "'41' is not an ID",
            "{section(id:'sec_" + zeros + "'){id}}",
            "none of its keys",
            "{section(id:41){id}}",
            "A bare number",
            "{tickets(filter:{ids:['x']})}",
            "'x' is not an ID")
        .forEach(
            (query, cause) -> {
              Reply reply = query(query);
              assertThat(reply.at("errors[0].extensions.classification"))
                  .as(query)
                  .isEqualTo("BAD_REQUEST");
              assertThat(reply.at("errors[0].message")).asString().contains(cause);
            });
  }
}
