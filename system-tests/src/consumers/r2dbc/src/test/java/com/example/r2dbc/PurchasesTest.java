package com.example.r2dbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.snowflake.SnowflakeGenerator;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.data.r2dbc.test.autoconfigure.DataR2dbcTest;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.data.mongodb.core.ReactiveMongoTemplate;

class PurchasesTest {
  private static void assertSavesLeasedKeys(Purchases purchases, SnowflakeGenerator ids) {
    ShopId shop = new ShopId(ids.nextId());

    Purchase saved = purchases.save(new Purchase(null, shop)).block();

    assertThat(saved.id()).isStrictlyBetween(shop.value(), ids.nextId());
    assertThat(purchases.findByShop(shop).collectList().block()).containsExactly(saved);
    assertThat(ids.status().leased()).isTrue();
  }

  @Nested
  @SpringBootTest
  class Whole {
    @Test
    void savesLeasedKeys(@Autowired Purchases purchases, @Autowired SnowflakeGenerator ids) {
      assertSavesLeasedKeys(purchases, ids);
      assertThat(ids.status().store()).isEqualTo("r2dbc");
    }

    @Test
    void savesADocument(@Autowired ReactiveMongoTemplate documents) {
      Purchase saved = documents.save(new Purchase(null, new ShopId(7))).block();

      assertThat(documents.findById(saved.id(), org.bson.Document.class, "purchase").block())
          .containsEntry("shop", 7L);
    }
  }

  @Nested
  @DataR2dbcTest
  class Slice {
    @Test
    void savesLeasedKeys(@Autowired Purchases purchases, @Autowired SnowflakeGenerator ids) {
      assertSavesLeasedKeys(purchases, ids);
      assertThat(ids.status().store()).isEqualTo("file");
    }
  }
}
