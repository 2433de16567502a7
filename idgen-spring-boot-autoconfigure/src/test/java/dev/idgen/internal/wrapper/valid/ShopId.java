package dev.idgen.internal.wrapper.valid;

import dev.idgen.annotation.IdWrapper;

@IdWrapper
record ShopId(long value) {}
