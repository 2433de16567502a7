package dev.idgen.internal.persistence.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.annotation.SnowflakeId;
import dev.idgen.annotation.Ulid;
import dev.idgen.annotation.UuidV7;
import dev.idgen.ulid.UlidGenerator;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.MapsId;
import jakarta.persistence.OneToOne;
import java.io.Serializable;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each way to map a primary key. */
class KeyMappingsTest extends JpaTestCase {
  @Entity(name = "Purchase")
  static class Purchase {
    @Id @SnowflakeId Long id;
  }

  @MappedSuperclass
  abstract static class Base<I extends Serializable> {
    @Id @SnowflakeId I id;
  }

  @Entity(name = "Numbered")
  static class Numbered extends Base<Long> {}

  @Entity(name = "Named")
  static class Named extends Base<String> {}

  @Entity(name = "Receipt")
  static class Receipt {
    @Id Long id;
    @MapsId @OneToOne Purchase purchase;
  }

  record LineKey(String tenant, Long id) implements Serializable {}

  @Entity(name = "Line")
  @IdClass(LineKey.class)
  static class Line {
    @Id String tenant = "a";
    @Id @SnowflakeId Long id;
  }

  @Embeddable
  static class SeatKey implements Serializable {
    String hall = "b";
    @SnowflakeId Long id;
  }

  @Entity(name = "Seat")
  static class Seat {
    @EmbeddedId SeatKey key = new SeatKey();
  }

  @Entity(name = "ByGetter")
  static class ByGetter {
    private UUID id;

    @Id
    @UuidV7
    UUID getId() {
      return id;
    }

    void setId(UUID id) {
      this.id = id;
    }
  }

  @Test
  void saveAllIsOneBatchedStatementWithRisingKeys() {
    List<Purchase> purchases = Stream.generate(Purchase::new).limit(100).toList();

    assertThat(statementsOf(() -> repositoryOf(Purchase.class).saveAll(purchases))).isEqualTo(1);
    assertThat(purchases.stream().map(purchase -> purchase.id)).isSorted().doesNotHaveDuplicates();
  }

  @Test
  void genericSuperclassesAndGetters() {
    assertThat(stored(new Numbered()).id).isPositive();
    assertThat(stored(new Named()).id).containsOnlyDigits();
    assertThat(stored(new ByGetter()).getId().version()).isEqualTo(7);
  }

  @Test
  void sharedAndCompositeKeys() {
    Receipt receipt = new Receipt();
    receipt.purchase = repositoryOf(Purchase.class).save(new Purchase());

    assertThat(stored(receipt).id).isEqualTo(receipt.purchase.id);
    assertThat(stored(new Line()).id).isPositive();
    assertThat(stored(new Seat()).key.id).isPositive();
  }

  @Entity(name = "Event")
  static class Event {
    @Id @GeneratedValue @Ulid UUID id;
  }

  @Test
  void aUlidInAUuidColumnSortsBetweenItsNeighbours() {
    UlidGenerator generator = context.getBean(UlidGenerator.class);
    String before = generator.nextId();

    assertThat(UlidGenerator.fromUuid(stored(new Event()).id))
        .isStrictlyBetween(before, generator.nextId());
  }
}
