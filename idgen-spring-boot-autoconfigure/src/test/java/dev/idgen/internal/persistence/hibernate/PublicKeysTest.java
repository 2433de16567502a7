package dev.idgen.internal.persistence.hibernate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.idgen.InvalidIdException;
import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.PublicId;
import dev.idgen.annotation.RangeId;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.internal.persistence.Forms;
import dev.idgen.publicid.PublicIds;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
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
import java.util.stream.Stream;
import org.hibernate.Session;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Window;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.jpa.repository.support.JpaRepositoryFactory;

/** A public ID is text in Java, and a number in its column. */
class PublicKeysTest extends JpaTestCase {
  private static final PublicIds NOW = PublicIds.withKeys(List.of(Units.KEY));
  private static final PublicIds BEFORE = PublicIds.withKeys(List.of(Units.OLD_KEY));

  @IdWrapper
  record StoreId(@PublicId("store") String value) {
    @Override
    public String toString() {
      return value;
    }
  }

  @Entity(name = "Store")
  static class Store {
    @Id
    @RangeId("stores")
    StoreId id;
  }

  @Entity(name = "Deal")
  static class Deal {
    @Id
    @GeneratedValue
    @SnowflakeId
    @PublicId("deal")
    String id;

    @SnowflakeId
    @PublicId("ref")
    String reference;

    @PublicId("deal")
    String parent;

    @ManyToOne(fetch = FetchType.LAZY)
    Store store;
  }

  @Entity(name = "Published")
  static class Published {
    @Id
    @PublicId("ord")
    String id;

    Forms.Sealed typed;
  }

  public record Terms(StoreId store, Forms.Serial serial) {}

  @Entity(name = "Contract")
  static class Contract {
    @Id @SnowflakeId Long id;

    @JdbcTypeCode(SqlTypes.JSON)
    Terms terms;
  }

  @Embeddable
  record Place(StoreId store, @PublicId("deal") String deal) {}

  @Entity(name = "Placement")
  static class Placement {
    @EmbeddedId Place place;
  }

  public interface Brief {
    String getId();
  }

  interface Deals extends JpaRepository<Deal, String> {
    List<Deal> findByStoreIdAndIdGreaterThan(StoreId store, String after);

    List<Brief> findByParentIn(Collection<String> parents);

    Window<Deal> findFirst2ByOrderById(ScrollPosition position);

    @Query("select max(d.id) from Deal d")
    String newest();

    @Query(value = "select id from deal where store_id = ?1 order by id", nativeQuery = true)
    List<Long> numbersIn(StoreId store);
  }

  private Deals deals;
  private Store store;
  private List<Deal> all;

  @BeforeEach
  void trade() {
    deals = new JpaRepositoryFactory(entities).getRepository(Deals.class);
    store = stored(new Store());
    all = Stream.generate(Deal::new).limit(3).toList();
    for (Deal deal : all) {
      deal.store = store;
      deal.parent = all.get(0).id;
      deals.save(deal);
    }
    flushAndClear();
  }

  private List<String> idsFrom(int first) {
    return all.stream().skip(first).map(deal -> deal.id).toList();
  }

  private static String old(String prefix, String text) {
    return BEFORE.encode(prefix, NOW.decode(prefix, text));
  }

  @Test
  void theColumnsHoldTheNumbers() {
    Deal deal = all.get(1);
    Object row =
        entities
            .createNativeQuery("select reference, parent, store_id from deal where id = ?1")
            .setParameter(1, NOW.decode("deal", deal.id))
            .getSingleResult();

    assertThat((Object[]) row)
        .containsExactly(
            NOW.decode("ref", deal.reference),
            NOW.decode("deal", deal.parent),
            NOW.decode("store", store.id.value()));
    assertThat(deals.numbersIn(store.id))
        .map(number -> NOW.encode("deal", number))
        .isEqualTo(idsFrom(0));
  }

  @Test
  void aStoredRowKeepsItsPublishedId() {
    entities
        .createNativeQuery("insert into published (id, typed) values (?1, ?1)")
        .setParameter(1, Forms.NUMBER)
        .executeUpdate();

    assertThat(entities.find(Published.class, Forms.TEXT))
        .extracting("id", "typed.value")
        .containsExactly(Forms.TEXT, Forms.TEXT);
  }

  @Test
  void aTypedIdInAJsonColumnIsItsText() {
    Contract contract = new Contract();
    contract.terms = new Terms(store.id, new Forms.Serial(7));

    stored(contract);

    assertThat(
            (String)
                entities
                    .createNativeQuery("select cast(terms as varchar) from contract")
                    .getSingleResult())
        .contains('"' + store.id.value() + '"', "\"7\"");
  }

  @Test
  void queriesTakeAndReturnTextsInTheOrderOfTheirNumbers() {
    String first = all.get(0).id;
    Window<Deal> window = deals.findFirst2ByOrderById(ScrollPosition.keyset());
    CriteriaBuilder builder = entities.getCriteriaBuilder();
    CriteriaQuery<String> criteria = builder.createQuery(String.class);
    Root<Deal> deal = criteria.from(Deal.class);
    criteria
        .select(deal.get("id"))
        .where(deal.get("id").in(idsFrom(2)), builder.equal(deal.get("parent"), first));

    assertThat(deals.findAllById(idsFrom(1))).map(each -> each.id).hasSameElementsAs(idsFrom(1));
    assertThat(deals.findByStoreIdAndIdGreaterThan(store.id, first)).hasSize(2);
    assertThat(deals.findByParentIn(List.of(first)))
        .map(Brief::getId)
        .hasSameElementsAs(idsFrom(1));
    assertThat(deals.findFirst2ByOrderById(window.positionAt(1)))
        .map(each -> each.id)
        .isEqualTo(idsFrom(2));
    assertThat(deals.newest()).isEqualTo(all.get(2).id);
    assertThat(deals.existsById(first)).isTrue();
    assertThat(entities.createQuery(criteria).getResultList()).isEqualTo(idsFrom(2));
    assertThat(
            entities
                .createQuery("select c.id from Deal c join Deal p on c.parent = p.id", String.class)
                .getResultList())
        .hasSameElementsAs(idsFrom(1));
  }

  @Test
  void aForgedTextABareNumberAndAnotherPrefixAreInvalid() {
    Deal deal = all.get(0);
    for (String text :
        List.of("deal_" + "0".repeat(22), "" + NOW.decode("deal", deal.id), deal.reference, "")) {
      Deal posted = new Deal();
      posted.parent = text;
      for (Runnable call :
          List.<Runnable>of(
              () -> deals.findById(text),
              () -> deals.existsById(text),
              () -> deals.findByParentIn(List.of(text)),
              () -> deals.numbersIn(new StoreId(text)),
              () -> deals.saveAndFlush(posted))) {
        assertThat(NestedExceptionUtils.getMostSpecificCause(catchThrowable(call::run)))
            .as(text)
            .isInstanceOf(InvalidIdException.class);
        entities.clear();
      }
    }
  }

  @Test
  void twoFormsWithAnEmptyKeyAreTwoRows() {
    for (int i = 0; i < 2; i++) {
      Deal posted = new Deal();
      posted.id = "";
      posted.reference = "";
      assertThat(deals.saveAndFlush(posted).reference).startsWith("ref_");
    }

    assertThat(deals.count()).isEqualTo(5);
  }

  @Test
  void afterARotationAnOldTextFindsTheOneEntityWithTheCurrentText() {
    String id = all.get(1).id;
    StoreId oldStore = new StoreId(old("store", store.id.value()));
    Placement placement = new Placement();
    placement.place = new Place(store.id, id);
    stored(placement);
    entities.clear();

    Object reference = entities.getReference(Store.class, oldStore);
    Deal found = entities.find(Deal.class, old("deal", id));

    assertThat(found.id).isEqualTo(id);
    assertThat(deals.findAll()).filteredOn(deal -> deal.id.equals(id)).containsExactly(found);
    assertThat(found.store).isSameAs(reference);
    assertThat(entities.unwrap(Session.class).getIdentifier(reference)).isEqualTo(store.id);
    assertThat(entities.find(Placement.class, new Place(oldStore, old("deal", id))).place)
        .isEqualTo(placement.place);
  }

  @Test
  void afterARotationAMergeOfOldTextsChangesNothing() {
    Deal detached = all.get(1);
    String id = detached.id;
    detached.id = old("deal", id);
    detached.parent = old("deal", detached.parent);

    long statements =
        statementsOf(
            () ->
                assertThat(entities.merge(detached))
                    .extracting("id", "parent")
                    .containsExactly(id, all.get(0).id));

    assertThat(statements).as("the SELECT").isEqualTo(1);
  }
}
