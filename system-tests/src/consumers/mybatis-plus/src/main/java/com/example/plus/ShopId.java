package com.example.plus;

import dev.idgen.annotation.IdWrapper;

@IdWrapper
public record ShopId(long value) {}
