package dev.idgen.internal.persistence.hibernate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.annotation.SnowflakeId;
import dev.idgen.snowflake.SnowflakeGenerator;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.data.jpa.repository.JpaRepository;

/** An ID annotation on its own keeps a key that the application has set. */
class AssignedKeysTest extends JpaTestCase {
  @Entity(name = "Purchase")
  static class Purchase {
    @Id @SnowflakeId Long id;
    String label;
  }

  @Test
  void anAssignedIdIsKept() {
    Purchase persisted = new Purchase();
    persisted.id = 7L;
    Purchase merged = new Purchase();
    merged.id = 8L;

    assertThat(stored(persisted).id).isEqualTo(7);
    assertThat(repositoryOf(Purchase.class).saveAndFlush(merged).id).isEqualTo(8);
  }

  @Entity(name = "Ticket")
  static class Ticket {
    @Id @SnowflakeId WrapperMappingsTest.ShopId id;
  }

  @Entity(name = "Stub")
  static class Stub {
    @Id @SnowflakeId String id;
  }

  @Test
  void aClientCanChooseAnyKeyButZero() {
    JpaRepository<Purchase, Long> purchases = repositoryOf(Purchase.class);
    for (long id : List.of(Long.MAX_VALUE, 0L, 0L)) {
      Purchase posted = new Purchase();
      posted.id = id;
      purchases.saveAndFlush(posted);
      Ticket ticket = new Ticket();
      ticket.id = new WrapperMappingsTest.ShopId(id);
      repositoryOf(Ticket.class).saveAndFlush(ticket);
      Stub stub = new Stub();
      stub.id = "" + id;
      entities.persist(stub);
    }
    flushAndClear();

    for (String table : List.of("purchase", "ticket", "stub")) {
      List<?> keys = entities.createNativeQuery("SELECT id FROM " + table).getResultList();
      assertThat(keys)
          .map(String::valueOf)
          .hasSize(3)
          .contains("" + Long.MAX_VALUE)
          .doesNotContain("0");
    }
  }

  @Test
  void anExistingRowZeroCanBeUpdated() {
    entities
        .createNativeQuery("INSERT INTO purchase (id, label) VALUES (0, 'old')")
        .executeUpdate();
    Purchase detached = entities.find(Purchase.class, 0L);
    entities.clear();

    detached.label = "edited";
    repositoryOf(Purchase.class).saveAndFlush(detached);
    entities.clear();

    assertThat(repositoryOf(Purchase.class).findAll())
        .extracting("label")
        .containsExactly("edited");
  }

  private <T> List<T> withIdsUpFront(Supplier<T> constructor) {
    List<T> all = Stream.generate(constructor).limit(100).toList();
    SnowflakeGenerator generator = context.getBean(SnowflakeGenerator.class);
    all.forEach(
        entity -> new DirectFieldAccessor(entity).setPropertyValue("id", generator.nextId()));
    return all;
  }

  @Test
  void idsAssignedUpFrontCostASelectEachUnlessTheyArePersistedOrVersioned() {
    assertThat(
            statementsOf(() -> repositoryOf(Purchase.class).saveAll(withIdsUpFront(Purchase::new))))
        .isEqualTo(101);
    assertThat(statementsOf(() -> withIdsUpFront(Purchase::new).forEach(entities::persist)))
        .isEqualTo(1);
    assertThat(
            statementsOf(() -> repositoryOf(Guarded.class).saveAll(withIdsUpFront(Guarded::new))))
        .isEqualTo(1);
  }

  @Entity(name = "Guarded")
  static class Guarded {
    @Id @SnowflakeId Long id;
    @Version Long version;
  }

  @Entity(name = "Unguarded")
  static class Unguarded {
    @Id @SnowflakeId Long id;
    @Version long version;
  }

  @Test
  void aVersionKeepsADeletedRowFromComingBackUnlessItIsAPrimitive() {
    Unguarded unguarded = entities.merge(deleted(new Unguarded()));
    flushAndClear();
    assertThat(entities.find(Unguarded.class, unguarded.id)).isNotNull();

    Guarded guarded = deleted(new Guarded());
    assertThatThrownBy(() -> entities.merge(guarded)).isInstanceOf(OptimisticLockException.class);
  }

  @Entity(name = "Shelf")
  static class Shelf {
    @Id @SnowflakeId long id;

    @OneToMany(mappedBy = "shelf", cascade = CascadeType.ALL)
    List<Jar> jars = new ArrayList<>();
  }

  @Entity(name = "Jar")
  static class Jar {
    @Id @SnowflakeId long id;
    @ManyToOne Shelf shelf;
    String label = "new";
  }

  @Test
  void aMergeOfAPrimitiveKeyOfZeroAddsARowAndLeavesRowZeroAlone() {
    entities.createNativeQuery("INSERT INTO jar (id, label) VALUES (0, 'system')").executeUpdate();
    Shelf shelf = new Shelf();
    Jar onShelf = new Jar();
    onShelf.shelf = shelf;
    shelf.jars.add(onShelf);
    Jar loose = new Jar();

    Shelf merged = entities.merge(shelf);
    entities.merge(loose);
    entities.merge(entities.find(Jar.class, 0L));
    entities.merge(loose);
    flushAndClear();

    assertThat(
            entities.createQuery("select label from Jar order by id", String.class).getResultList())
        .containsExactly("system", "new", "new", "new");
    assertThat(entities.find(Shelf.class, merged.id).jars).hasSize(1);
    assertThat(List.of(shelf.id, onShelf.id, loose.id)).containsOnly(0L);
  }

  @Entity(name = "Refund")
  static class Refund {
    @Id @SnowflakeId long id;
    @ManyToOne Purchase purchase;
  }

  @Test
  void aDetachedReferenceAndAMergedPrimitiveKeyCostASelect() {
    Refund refund = new Refund();
    refund.purchase = stored(new Purchase());
    entities.clear();

    assertThat(statementsOf(() -> entities.persist(refund))).isEqualTo(2);
    assertThat(statementsOf(() -> entities.merge(new Refund()))).isEqualTo(2);
  }
}
