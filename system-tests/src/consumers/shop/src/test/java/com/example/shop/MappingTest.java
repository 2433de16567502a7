package com.example.shop;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.EntityManager;
import java.util.List;
import java.util.stream.Stream;
import org.hibernate.SessionFactory;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.data.jpa.test.autoconfigure.DataJpaTest;

/** Java and Kotlin entities, in a test slice that imports nothing from idgen. */
@DataJpaTest(
    showSql = false,
    properties = {
      "spring.jpa.properties.hibernate.jdbc.batch_size=50",
      "spring.jpa.properties.hibernate.generate_statistics=true"
    })
class MappingTest {
  @Autowired EntityManager entities;
  @Autowired Purchases purchases;

  @Test
  void saveAllIsOneBatchedStatementWithRisingKeys() {
    var statistics =
        entities.getEntityManagerFactory().unwrap(SessionFactory.class).getStatistics();
    statistics.clear();
    List<Purchase> saved =
        purchases.saveAllAndFlush(Stream.generate(Purchase::new).limit(100).toList());

    assertThat(saved.stream().map(purchase -> purchase.id)).isSorted().doesNotHaveDuplicates();
    assertThat(statistics.getPrepareStatementCount()).isEqualTo(1);
  }

  @Test
  void aKotlinEntityGetsItsKeyAndItsOtherAttributes() {
    Coupon coupon = new Coupon();
    entities.persist(coupon);
    entities.flush();
    entities.clear();

    assertThat(coupon).hasNoNullFieldsOrProperties().extracting("id").isNotEqualTo(0L);
    assertThat(entities.find(Coupon.class, coupon.getId()))
        .usingRecursiveComparison()
        .isEqualTo(coupon);
  }
}
