package com.example.shop;

import dev.idgen.annotation.SnowflakeId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
public class Purchase {
  @Id @SnowflakeId public Long id;
  public long quantity = 1;
}
