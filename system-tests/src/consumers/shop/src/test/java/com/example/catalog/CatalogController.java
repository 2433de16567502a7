package com.example.catalog;

import static org.springframework.hateoas.server.mvc.WebMvcLinkBuilder.linkTo;
import static org.springframework.hateoas.server.mvc.WebMvcLinkBuilder.methodOn;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.idgen.annotation.IdAsString;
import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.PublicId;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
public class CatalogController {
  public record Loan(
      @IdAsString Long id, BookId book, List<BookId> more, Map<BookId, Ticket> tickets) {}

  @IdWrapper
  public record Ticket(UUID value) {}

  public record Legacy(@JsonValue @PublicId("book") long value) {}

  public record Filter(BookId book) {}

  private final Sections sections;

  CatalogController(Sections sections) {
    this.sections = sections;
  }

  @PostMapping("/loans")
  public Loan lend(@RequestBody Loan loan) {
    return loan;
  }

  @GetMapping("/briefs/{id}")
  public Sections.Brief brief(@PathVariable @PublicId("sec") long id) {
    return sections.findBriefById(id);
  }

  @GetMapping("/titles/{id}")
  public BookId title(@PathVariable("id") Book book) {
    return book.id;
  }

  @GetMapping(path = "/filter", produces = "application/json")
  public Map<String, Legacy> filter(@ParameterObject Filter filter) {
    return Map.of("book", new Legacy(filter.book.value()));
  }

  @GetMapping("/links/{book}/{section}")
  public Map<String, String> link(
      @PathVariable BookId book, @PathVariable @PublicId("sec") long section) {
    return Map.of("href", linkTo(methodOn(CatalogController.class).link(book, section)).toString());
  }
}
