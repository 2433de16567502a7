package dev.idgen.sample;

import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.PublicId;

/** A typed ID: a {@code bigint} in the database, and {@code inv_…} in JSON and in URLs. */
@IdWrapper
public record InvoiceId(@PublicId("inv") long value) {}
