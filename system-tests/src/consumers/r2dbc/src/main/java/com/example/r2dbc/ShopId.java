package com.example.r2dbc;

import dev.idgen.annotation.IdWrapper;

@IdWrapper
public record ShopId(long value) {}
