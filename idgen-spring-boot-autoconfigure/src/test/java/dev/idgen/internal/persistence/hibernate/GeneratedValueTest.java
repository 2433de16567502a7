package dev.idgen.internal.persistence.hibernate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.annotation.SnowflakeId;
import dev.idgen.snowflake.SnowflakeGenerator;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OptimisticLockException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.hibernate.SessionFactory;
import org.hibernate.StatelessSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.BeanUtils;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.data.jpa.repository.JpaRepository;

/**
 * With {@code @GeneratedValue}, a key is always generated. Each case also runs on an entity with
 * JPA's own generator, which is the behaviour to match.
 */
class GeneratedValueTest extends JpaTestCase {
  @Entity(name = "Sequenced")
  static class Sequenced {
    @Id @GeneratedValue Long id;
  }

  @Entity(name = "Customer")
  static class Customer {
    @Id @GeneratedValue @SnowflakeId Long id;
  }

  @Entity(name = "Visit")
  static class Visit {
    @Id @GeneratedValue @SnowflakeId long id;
    @ManyToOne Customer customer;
  }

  record LineKey(String tenant, Long id) implements Serializable {}

  @Entity(name = "Line")
  @IdClass(LineKey.class)
  static class Line {
    @Id String tenant = "a";
    @Id @GeneratedValue @SnowflakeId Long id;
  }

  @Embeddable
  static class SeatKey implements Serializable {
    String hall = "b";
    @GeneratedValue @SnowflakeId Long id;
  }

  @Entity(name = "Seat")
  static class Seat {
    @EmbeddedId SeatKey key = new SeatKey();
  }

  private static <T> T posted(Class<T> type, long id) {
    T entity = BeanUtils.instantiateClass(type);
    new DirectFieldAccessor(entity).setPropertyValue("id", id);
    return entity;
  }

  @Test
  void theKeyComesFromTheIdAnnotation() {
    long before = context.getBean(SnowflakeGenerator.class).nextId();

    assertThat(stored(new Customer()).id).isGreaterThan(before);
    assertThat(stored(new Visit()).id).isGreaterThan(before);
  }

  @ParameterizedTest
  @ValueSource(classes = {Sequenced.class, Customer.class})
  <T> void aClientCannotChooseAKey(Class<T> type) {
    JpaRepository<T, Long> repository = repositoryOf(type);
    for (long id : List.of(Long.MAX_VALUE, 0L)) {
      assertThatThrownBy(() -> repository.save(posted(type, id)))
          .isInstanceOf(OptimisticLockException.class);
      assertThatThrownBy(() -> entities.persist(posted(type, id)))
          .hasMessageContaining("etached entity passed to persist");
    }
    assertThat(repository.count()).isZero();
  }

  @ParameterizedTest
  @ValueSource(classes = {Sequenced.class, Customer.class, Visit.class})
  <T> void savingADeletedRowThrows(Class<T> type) {
    T deleted = deleted(BeanUtils.instantiateClass(type));

    assertThatThrownBy(() -> repositoryOf(type).save(deleted))
        .isInstanceOf(OptimisticLockException.class);
  }

  @ParameterizedTest
  @ValueSource(classes = {Sequenced.class, Customer.class})
  void aStatelessInsertReplacesAnAssignedKey(Class<?> type) {
    try (StatelessSession session =
        entities.getEntityManagerFactory().unwrap(SessionFactory.class).openStatelessSession()) {
      session.beginTransaction();
      assertThat(session.insert(posted(type, Long.MAX_VALUE))).isNotEqualTo(Long.MAX_VALUE);
      session.getTransaction().rollback();
    }
  }

  @Test
  void aPartOfACompositeKeyIsAlwaysGenerated() {
    Line line = new Line();
    line.id = 7L;
    Seat seat = new Seat();
    seat.key.id = 7L;

    assertThat(List.of(stored(line).id, stored(seat).key.id)).allMatch(id -> id > 7);
  }

  @Test
  void aReferenceToADetachedEntityCostsNoSelect() {
    List<Customer> customers =
        repositoryOf(Customer.class).saveAll(Stream.generate(Customer::new).limit(100).toList());
    flushAndClear();

    long statements =
        statementsOf(
            () -> {
              for (Customer customer : customers) {
                Visit visit = new Visit();
                visit.customer = customer;
                entities.persist(visit);
              }
            });

    assertThat(statements).isEqualTo(1);
    assertThat(repositoryOf(Visit.class).findAll())
        .hasSize(100)
        .allMatch(visit -> visit.customer != null);
  }

  @Test
  void mergingNewEntitiesWithPrimitiveKeysCostsNoSelect() {
    assertThat(statementsOf(() -> Stream.generate(Visit::new).limit(100).forEach(entities::merge)))
        .isEqualTo(1);
    assertThat(repositoryOf(Visit.class).count()).isEqualTo(100);
  }
}
