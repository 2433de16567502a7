package com.example.erased;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.builder.SpringApplicationBuilder;

class ValueClassKeysTest {
  @SpringBootApplication
  static class Vouchers {}

  /** The key has the annotation that the remedy names, and the other attribute does not. */
  @Test
  void anAttributeThatWouldHoldTheDigitsFailsStartup() {
    var application =
        new SpringApplicationBuilder(Vouchers.class)
            .web(WebApplicationType.NONE)
            .properties(
                "idgen.lease.store=none",
                "idgen.machine-id.value=2",
                "idgen.public-id.keys=AAECAwQFBgcICQoLDA0ODw==");

    assertThatThrownBy(application::run)
        .hasMessageContainingAll("Voucher.replaces", "data class", "@field:PublicId(\"vou\")");
  }
}
