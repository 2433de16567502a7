package com.example.plus;

import static org.assertj.core.api.Assertions.assertThat;

import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import com.baomidou.mybatisplus.core.incrementer.IdentifierGenerator;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import com.baomidou.mybatisplus.core.toolkit.IdWorker;
import com.baomidou.mybatisplus.extension.toolkit.Db;
import dev.idgen.snowflake.SnowflakeGenerator;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

class PurchasesTest {
  @TableName("purchase")
  static class Unannotated {
    @TableId Long id;
  }

  @Mapper
  interface UnannotatedMapper extends BaseMapper<Unannotated> {}

  @Nested
  @SpringBootTest
  class Annotated {
    @Test
    void insertsLeasedKeysAndLeavesOtherEntitiesAlone(
        @Autowired Purchases purchases,
        @Autowired UnannotatedMapper others,
        @Autowired SnowflakeGenerator ids) {
      ShopId shop = new ShopId(ids.nextId());
      List<Purchase> all = List.of(new Purchase(), new Purchase(), new Purchase());
      all.forEach(purchase -> purchase.shop = shop);
      Unannotated other = new Unannotated();

      purchases.insert(all.get(0));
      Db.saveBatch(all.subList(1, 3));
      others.insert(other);

      long after = ids.nextId();
      assertThat(all).allMatch(purchase -> purchase.id > shop.value() && purchase.id < after);
      assertThat(purchases.findByShop(shop)).usingRecursiveComparison().isEqualTo(all);
      assertThat(other.id).as("from MyBatis-Plus's earlier epoch").isGreaterThan(after);
      assertThat(ids.status().store()).isEqualTo("jdbc");
    }
  }

  /** As the manual shows it. */
  static class LeasedKeys {
    @Bean
    IdentifierGenerator identifierGenerator(SnowflakeGenerator ids) {
      return entity -> ids.nextId();
    }
  }

  @Nested
  @SpringBootTest
  @Import(LeasedKeys.class)
  class MovedOver {
    @Test
    void oneBeanMovesEveryAssignedId(
        @Autowired UnannotatedMapper mapper, @Autowired SnowflakeGenerator ids) {
      long before = ids.nextId();
      Unannotated entity = new Unannotated();

      mapper.insert(entity);
      long direct = IdWorker.getId();

      long after = ids.nextId();
      assertThat(List.of(entity.id, direct)).allMatch(id -> id > before && id < after);
    }
  }
}
