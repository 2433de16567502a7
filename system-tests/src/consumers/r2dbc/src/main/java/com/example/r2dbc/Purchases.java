package com.example.r2dbc;

import org.springframework.data.repository.reactive.ReactiveCrudRepository;
import reactor.core.publisher.Flux;

interface Purchases extends ReactiveCrudRepository<Purchase, Long> {
  Flux<Purchase> findByShop(ShopId shop);
}
