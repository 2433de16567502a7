package com.example.catalog;

import com.example.catalog.CatalogController.Ticket;
import java.util.List;
import java.util.Optional;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Window;
import org.springframework.graphql.data.method.annotation.Argument;
import org.springframework.graphql.data.method.annotation.QueryMapping;
import org.springframework.graphql.data.query.ScrollSubrange;
import org.springframework.stereotype.Controller;

@Controller
class GraphQlController {
  /** A ticket is a typed ID whose {@code toString()} is not its text. */
  public record TicketFilter(List<Ticket> ids) {}

  private final Books books;
  private final Sections sections;

  GraphQlController(Books books, Sections sections) {
    this.books = books;
    this.sections = sections;
  }

  @QueryMapping
  Optional<Book> book(@Argument BookId id) {
    return books.findById(id);
  }

  @QueryMapping
  Optional<Section> section(@Argument String id) {
    return sections.findById(id);
  }

  @QueryMapping
  Window<Book> books(ScrollSubrange range) {
    return books.findByOrderByIdDesc(
        range.position().orElse(ScrollPosition.keyset()), Limit.of(range.count().orElseThrow()));
  }

  @QueryMapping
  List<Ticket> tickets(@Argument TicketFilter filter) {
    return filter.ids;
  }
}
