package com.example.domain;

import dev.idgen.annotation.IdWrapper;

@IdWrapper
public record OrderId(long value) {
  @Override
  public String toString() {
    return Long.toString(value);
  }
}
