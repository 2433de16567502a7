package com.example.domain;

import dev.idgen.annotation.SnowflakeId;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;

@Entity(name = "orders")
public class Order {
  @Id @GeneratedValue @SnowflakeId public OrderId id;
}
