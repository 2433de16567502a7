package com.example.mybatis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.snowflake.SnowflakeGenerator;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.mybatis.spring.boot.test.autoconfigure.MybatisTest;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class PurchasesTest {
  private static void assertInsertsLeasedKeys(Purchases purchases, SnowflakeGenerator ids) {
    ShopId shop = new ShopId(ids.nextId());
    List<Purchase> all = List.of(new Purchase(), new Purchase());
    all.forEach(purchase -> purchase.shop = shop);

    purchases.insertAll(all);

    long after = ids.nextId();
    assertThat(all).allMatch(purchase -> purchase.id > shop.value() && purchase.id < after);
    assertThat(purchases.findByShop(shop)).usingRecursiveComparison().isEqualTo(all);
    assertThat(ids.status().leased()).isTrue();
  }

  @Nested
  @SpringBootTest
  class Whole {
    @Test
    void insertsLeasedKeys(
        @Autowired Purchases purchases, @Autowired SnowflakeGenerator ids, CapturedOutput output) {
      assertInsertsLeasedKeys(purchases, ids);
      assertThat(ids.status().store()).isEqualTo("jdbc");
      assertThat(output).doesNotContain("no supported data layer", "does not use");
    }
  }

  @Nested
  @MybatisTest
  class Slice {
    @Test
    void insertsLeasedKeys(@Autowired Purchases purchases, @Autowired SnowflakeGenerator ids) {
      assertInsertsLeasedKeys(purchases, ids);
      assertThat(ids.status().store()).isEqualTo("file");
    }
  }
}
