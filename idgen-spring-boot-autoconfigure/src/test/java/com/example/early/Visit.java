package com.example.early;

import dev.idgen.annotation.SnowflakeId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** The only class of an application's package. */
@Entity
public class Visit {
  @Id @SnowflakeId Long id;
}
