package com.example.catalog;

import static org.springframework.hateoas.server.mvc.WebMvcLinkBuilder.linkTo;
import static org.springframework.hateoas.server.mvc.WebMvcLinkBuilder.methodOn;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.idgen.annotation.IdAsString;
import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.PublicId;
import io.swagger.v3.oas.annotations.media.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter;

@RestController
public class CatalogController {
  public record Loan(
      @IdAsString @Schema(example = "394857203948572673") Long id,
      BookId book,
      List<BookId> more,
      Map<BookId, Ticket> tickets) {}

  @IdWrapper
  public record Ticket(UUID value) {}

  public record Legacy(@JsonValue @IdAsString long value) {}

  public record Filter(BookId book) {}

  public record Copy(long id, long shelves) {}

  public record SectionRow(@PublicId("sec") String id) {}

  private final Sections sections;
  private final JdbcClient sql;

  CatalogController(Sections sections, JdbcClient sql) {
    this.sql = sql;
    this.sections = sections;
  }

  @PostMapping("/loans")
  public Loan lend(@RequestBody Loan loan) {
    return loan;
  }

  @GetMapping("/briefs/{id}")
  public Sections.Brief brief(@PathVariable @PublicId("sec") String id) {
    return sections.findBriefById(id);
  }

  @GetMapping("/tickets/{id}")
  public Ticket ticket(@PathVariable Ticket id) {
    return id;
  }

  @GetMapping("/copy")
  public Copy copy(@RequestParam long id) {
    return new Copy(id, 7);
  }

  @GetMapping("/copy-events")
  public SseEmitter copyEvents(@RequestParam long id) {
    SseEmitter events = new SseEmitter();
    CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS)
        .execute(
            () -> {
              try {
                events.send(copy(id));
                events.complete();
              } catch (IOException e) {
                events.completeWithError(e);
              }
            });
    return events;
  }

  @GetMapping("/sql/sections")
  public List<SectionRow> sectionRows() {
    return sql.sql("select id from section").query(SectionRow.class).list();
  }

  @GetMapping("/sql/books")
  public List<BookId> bookRows() {
    return sql.sql("select id as \"value\" from book").query(BookId.class).list();
  }

  @GetMapping("/titles/{id}")
  public BookId title(@PathVariable("id") Book book) {
    return book.id;
  }

  @GetMapping(path = "/filter", produces = "application/json")
  public Map<String, Legacy> filter(@ParameterObject Filter filter) {
    return Map.of("book", new Legacy(41));
  }

  @GetMapping("/links/{book}/{section}")
  public Map<String, String> link(
      @PathVariable BookId book, @PathVariable @PublicId("sec") String section) {
    return Map.of("href", linkTo(methodOn(CatalogController.class).link(book, section)).toString());
  }
}
