package dev.idgen.sample;

import dev.idgen.annotation.SeriesNumber;
import dev.idgen.annotation.SnowflakeId;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

/** The key is a Snowflake ID, but clients see only its public form, which reveals no time. */
@Entity
@Table(name = "invoices")
public class Invoice {
  @Id @GeneratedValue @SnowflakeId private @Nullable InvoiceId id;

  @SeriesNumber("invoices")
  @Column(unique = true)
  private @Nullable String number;

  private String recipient = "";

  protected Invoice() {}

  Invoice(String recipient) {
    this.recipient = recipient;
  }

  public @Nullable InvoiceId getId() {
    return id;
  }

  public @Nullable String getNumber() {
    return number;
  }

  public String getRecipient() {
    return recipient;
  }
}
