package dev.idgen.internal.scan.valid;

import dev.idgen.annotation.IdWrapper;

@IdWrapper
record ShopId(long value) {}
