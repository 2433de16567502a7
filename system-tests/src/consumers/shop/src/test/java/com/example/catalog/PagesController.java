package com.example.catalog;

import dev.idgen.annotation.PublicId;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;
import org.springframework.web.util.UriComponentsBuilder;

/** Pages as they would be written for any key. */
@Controller
@RequestMapping("/pages")
class PagesController {
  public record BookForm(@PublicId("sec") String section, BookId sequel) {}

  private final Books books;
  private final Sections sections;

  PagesController(Books books, Sections sections) {
    this.books = books;
    this.sections = sections;
  }

  @PostMapping("/sections")
  String addSection(RedirectAttributes redirect) {
    redirect.addAttribute("id", sections.save(new Section()).id);
    return "redirect:/sections/{id}";
  }

  @PostMapping("/books")
  String addBook(BookForm form) {
    Book book = new Book();
    book.section = sections.findById(form.section).orElseThrow();
    book.sequel = form.sequel;
    return "redirect:/pages/books/" + books.save(book).id;
  }

  @PostMapping("/blank-books")
  ResponseEntity<Void> addBlankBook(UriComponentsBuilder uri) {
    return ResponseEntity.created(uri.path("/books/{id}").build(books.save(new Book()).id)).build();
  }

  @GetMapping("/books/{id}")
  String book(@PathVariable BookId id, Model model) {
    Book book = books.findById(id).orElseThrow();
    model.addAttribute("book", book);
    model.addAttribute("form", new BookForm(book.section.id, book.id));
    return "book";
  }
}
