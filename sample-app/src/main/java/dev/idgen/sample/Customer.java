package dev.idgen.sample;

import dev.idgen.annotation.UuidV7;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A UUIDv7 key needs no machine ID and no lease store. */
@Entity
@Table(name = "customers")
public class Customer {
  @Id @GeneratedValue @UuidV7 private @Nullable UUID id;
  private String name = "";

  protected Customer() {}

  Customer(String name) {
    this.name = name;
  }

  public @Nullable UUID getId() {
    return id;
  }

  public String getName() {
    return name;
  }
}
