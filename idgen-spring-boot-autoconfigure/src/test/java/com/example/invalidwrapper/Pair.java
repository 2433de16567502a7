package com.example.invalidwrapper;

import dev.idgen.annotation.IdWrapper;

/** Outside {@code dev.idgen}, so that no other test's application finds it. */
@IdWrapper
public record Pair(long shop, long order) {}
