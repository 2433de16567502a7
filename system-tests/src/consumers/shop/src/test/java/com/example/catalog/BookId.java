package com.example.catalog;

import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.PublicId;

@IdWrapper
public record BookId(@PublicId("book") long value) {}
