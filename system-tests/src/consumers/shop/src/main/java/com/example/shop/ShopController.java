package com.example.shop;

import dev.idgen.annotation.IdAsString;
import dev.idgen.annotation.PublicId;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ShopController {
  record Links(@IdAsString List<Long> ids, @PublicId("pur") String link) {}

  private final Purchases purchases;

  ShopController(Purchases purchases) {
    this.purchases = purchases;
  }

  @PostMapping("/purchases")
  Purchase buy() {
    return purchases.save(new Purchase());
  }

  @GetMapping("/links/{id}")
  Links links(@PathVariable @PublicId("pur") String id) {
    return new Links(List.of(41L), id);
  }

  @GetMapping("/thread")
  String thread() {
    return Thread.currentThread().toString();
  }
}
