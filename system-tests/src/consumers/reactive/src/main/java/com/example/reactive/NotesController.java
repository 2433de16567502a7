package com.example.reactive;

import dev.idgen.annotation.PublicId;
import dev.idgen.publicid.PublicIds;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
class NotesController {
  record Copy(long id) {}

  private final PublicIds publicIds;

  NotesController(PublicIds publicIds) {
    this.publicIds = publicIds;
  }

  @GetMapping("/notes/{id}")
  Note note(@PathVariable @PublicId("note") String id) {
    return new Note(publicIds.decode("note", id), "hello");
  }

  @GetMapping("/copies/{id}")
  Copy copy(@PathVariable long id) {
    return new Copy(id);
  }
}
