package dev.idgen.internal.persistence.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.annotation.Ulid;
import dev.idgen.annotation.UuidV7;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.Root;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Window;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.jpa.repository.support.JpaRepositoryFactory;

/** An {@code @IdWrapper} type is a parameter and a result in every kind of query. */
class WrapperQueriesTest extends JpaTestCase {
  @IdWrapper
  public record SaleId(long value) {
    /**
     * Spring Data treats the result of a declared query as a DTO, and calls {@code new
     * SaleId(s.id)}.
     */
    SaleId(SaleId id) {
      this(id.value);
    }
  }

  @IdWrapper
  record BuyerId(UUID value) {}

  @IdWrapper
  record Code(String value) implements Comparable<Code> {
    /** Only keyset scrolling in Spring Data 3.5 needs this. */
    @Override
    public int compareTo(Code other) {
      return value.compareTo(other.value);
    }
  }

  @Entity(name = "Buyer")
  static class Buyer {
    @Id @GeneratedValue @UuidV7 BuyerId id;
  }

  @Entity(name = "Sale")
  static class Sale {
    @Id @GeneratedValue @SnowflakeId SaleId id;
    @Ulid Code code;

    @ManyToOne(fetch = FetchType.LAZY, cascade = CascadeType.PERSIST)
    Buyer buyer = new Buyer();
  }

  public interface Brief {
    SaleId getId();
  }

  record Summary(SaleId id, Code code) {}

  interface Sales extends JpaRepository<Sale, SaleId> {
    List<Sale> findByCode(Code code);

    List<Sale> findByBuyerId(BuyerId buyer);

    List<Sale> findByBuyerIdIn(Collection<BuyerId> buyers);

    List<Sale> findByIdGreaterThan(SaleId after);

    List<Sale> findByIdBetween(SaleId from, SaleId to);

    <T> T findOneByCode(Code code, Class<T> projection);

    @Query("select s.id from Sale s where s.buyer.id = ?1")
    List<SaleId> idsOf(BuyerId buyer);

    @Query("select max(s.id) from Sale s")
    SaleId newest();

    @Query(value = "select id from sale where buyer_id = ?1 and id in ?2", nativeQuery = true)
    List<Long> nativeIdsOf(BuyerId buyer, List<SaleId> ids);
  }

  @Entity(name = "Voucher")
  static class Voucher {
    @Id @GeneratedValue @Ulid Code id;
  }

  interface Vouchers extends JpaRepository<Voucher, Code> {
    Window<Voucher> findFirst2ByOrderById(ScrollPosition position);
  }

  private Sales sales;
  private Sale first;
  private Sale second;
  private Sale third;

  @BeforeEach
  void sell() {
    sales = new JpaRepositoryFactory(entities).getRepository(Sales.class);
    first = sales.save(new Sale());
    second = sales.save(new Sale());
    third = sales.save(new Sale());
    flushAndClear();
  }

  private static void assertFinds(Iterable<Sale> found, Sale... expected) {
    assertThat(found)
        .extracting(sale -> sale.id)
        .containsExactlyInAnyOrderElementsOf(Stream.of(expected).map(sale -> sale.id).toList());
  }

  @Test
  void repositoryMethods() {
    assertThat(sales.existsById(second.id)).isTrue();
    assertFinds(sales.findById(second.id).stream().toList(), second);
    assertFinds(sales.findAllById(List.of(first.id, third.id)), first, third);
    sales.deleteById(first.id);
    sales.deleteAllByIdInBatch(List.of(second.id));
    assertFinds(sales.findAll(), third);
  }

  @Test
  void derivedQueries() {
    assertFinds(sales.findByCode(second.code), second);
    assertFinds(sales.findByBuyerId(second.buyer.id), second);
    assertFinds(sales.findByBuyerIdIn(Set.of(first.buyer.id, third.buyer.id)), first, third);
  }

  @Test
  void derivedComparisons() {
    assertFinds(sales.findByIdGreaterThan(first.id), second, third);
    assertFinds(sales.findByIdBetween(first.id, second.id), first, second);
  }

  @Test
  void keysetScrolling() {
    Vouchers vouchers = new JpaRepositoryFactory(entities).getRepository(Vouchers.class);
    List<Voucher> all = vouchers.saveAll(Stream.generate(Voucher::new).limit(3).toList());
    Window<Voucher> window = vouchers.findFirst2ByOrderById(ScrollPosition.keyset());

    assertThat(window).containsExactly(all.get(0), all.get(1));
    assertThat(vouchers.findFirst2ByOrderById(window.positionAt(1))).containsExactly(all.get(2));
  }

  @Test
  void projections() {
    assertThat(sales.findOneByCode(first.code, Brief.class).getId()).isEqualTo(first.id);
    assertThat(sales.findOneByCode(first.code, Summary.class))
        .isEqualTo(new Summary(first.id, first.code));
  }

  @Test
  void aDeclaredQueryReturnsWrappersThatHaveACopyConstructor() {
    assertThat(sales.newest()).isEqualTo(third.id);
    assertThat(sales.idsOf(second.buyer.id)).containsExactly(second.id);
  }

  @Test
  void aNativeQueryTakesWrappers() {
    assertThat(sales.nativeIdsOf(second.buyer.id, List.of(first.id, second.id)))
        .containsExactly(second.id.value());
  }

  @Test
  void hql() {
    assertThat(
            entities
                .createQuery(
                    "select id from Sale where id in :ids and id > :after order by id desc",
                    SaleId.class)
                .setParameter("ids", List.of(first.id, second.id, third.id))
                .setParameter("after", first.id)
                .getResultList())
        .containsExactly(third.id, second.id);
  }

  @Test
  void criteriaWithValuesAndLiterals() {
    CriteriaBuilder builder = entities.getCriteriaBuilder();
    CriteriaQuery<Sale> query = builder.createQuery(Sale.class);
    Root<Sale> sale = query.from(Sale.class);
    query.where(
        sale.get("id").in(first.id, second.id),
        builder.equal(sale.get("code"), second.code),
        builder.equal(sale.get("id"), builder.literal(second.id)),
        builder.equal(sale.get("code"), builder.literal(second.code)),
        builder.equal(sale.get("buyer").get("id"), builder.literal(second.buyer.id)));

    assertFinds(entities.createQuery(query).getResultList(), second);
  }
}
