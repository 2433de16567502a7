package dev.idgen.sample;

import dev.idgen.annotation.SeriesNumber;
import dev.idgen.annotation.SnowflakeId;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

/** The Snowflake key is generated before the insert, and is written to JSON as a string. */
@Entity
@Table(name = "orders")
public class Order {
  @Id @GeneratedValue @SnowflakeId private @Nullable Long id;

  @SeriesNumber("orders")
  @Column(unique = true)
  private @Nullable String code;

  private String item = "";

  protected Order() {}

  Order(String item) {
    this.item = item;
  }

  public @Nullable Long getId() {
    return id;
  }

  public @Nullable String getCode() {
    return code;
  }

  public String getItem() {
    return item;
  }
}
