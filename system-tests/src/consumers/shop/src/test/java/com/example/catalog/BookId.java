package com.example.catalog;

import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.PublicId;

/** Keyset scrolling on Spring Boot 3.5 needs a comparable key. */
@IdWrapper
public record BookId(@PublicId("book") String value) implements Comparable<BookId> {
  @Override
  public int compareTo(BookId other) {
    return value.compareTo(other.value);
  }

  @Override
  public String toString() {
    return value;
  }
}
