package com.example.reactive;

import dev.idgen.annotation.PublicId;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
class NotesController {
  @GetMapping("/notes/{id}")
  Note note(@PathVariable @PublicId("note") long id) {
    return new Note(id, "hello");
  }
}
