package dev.idgen.sample;

import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.PublicId;

/** A typed ID: a {@code bigint} in the database, and {@code inv_…} everywhere else. */
@IdWrapper
public record InvoiceId(@PublicId("inv") String value) {
  @Override
  public String toString() {
    return value;
  }
}
