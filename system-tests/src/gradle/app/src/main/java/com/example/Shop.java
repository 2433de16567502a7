package com.example;

import com.example.domain.Order;
import com.example.domain.OrderId;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@SpringBootApplication
@RestController
class Shop {
  private final Orders orders;

  Shop(Orders orders) {
    this.orders = orders;
  }

  @PostMapping("/orders")
  Order create() {
    return orders.save(new Order());
  }

  @GetMapping("/orders/{id}")
  Order find(@PathVariable OrderId id) {
    return orders.findById(id).orElseThrow();
  }

  public static void main(String[] args) {
    SpringApplication.run(Shop.class, args);
  }
}

interface Orders extends JpaRepository<Order, OrderId> {}
