package com.example.mybatis;

import dev.idgen.annotation.IdWrapper;

@IdWrapper
public record ShopId(long value) {}
