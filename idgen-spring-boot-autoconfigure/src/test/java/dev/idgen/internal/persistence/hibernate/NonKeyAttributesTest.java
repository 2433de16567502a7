package dev.idgen.internal.persistence.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.annotation.FlakeId;
import dev.idgen.annotation.Ksuid;
import dev.idgen.annotation.MongoObjectId;
import dev.idgen.annotation.NanoId;
import dev.idgen.annotation.RangeId;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.annotation.TypeId;
import dev.idgen.annotation.Ulid;
import dev.idgen.annotation.UuidV4;
import dev.idgen.annotation.UuidV7;
import dev.idgen.decode.IdDecoder;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.OneToOne;
import jakarta.validation.constraints.NotNull;
import java.util.List;
import java.util.UUID;
import org.hibernate.Session;
import org.hibernate.annotations.NaturalId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Generated attributes other than the primary key. */
class NonKeyAttributesTest extends JpaTestCase {
  @Entity(name = "EveryScheme")
  static class EveryScheme {
    @Id
    @RangeId(value = "every", startAt = 100)
    long id;

    @SnowflakeId Long snowflake;
    @UuidV7 String uuidv7;
    @UuidV4 UUID uuidv4;
    @Ulid String ulid;
    @Ksuid String ksuid;
    @MongoObjectId String objectid;
    @FlakeId String flake;
    @NanoId String nanoid;

    @NanoId(alphabet = "ab", length = 40)
    String custom;

    @TypeId("user")
    String typeid;
  }

  @Entity(name = "Bill")
  static class Bill {
    @Id @SnowflakeId Long id;

    @NaturalId
    @TypeId("bill")
    String reference;

    @RangeId("bills")
    long number;

    @UuidV7
    @Column(nullable = false)
    UUID token;

    String status;

    @OneToOne(cascade = CascadeType.ALL)
    Bill next;

    @OneToOne(cascade = CascadeType.ALL)
    Stub stub;
  }

  @Entity(name = "Stub")
  static class Stub {
    @Id @SnowflakeId Long id;
    @Ulid String code;
    String status;

    @OneToOne(optional = false)
    Bill bill;
  }

  @Entity(name = "Counted")
  static class Counted {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;

    @NotNull
    @TypeId("row")
    String reference;
  }

  @Test
  void anAssignedValueIsKept() {
    EveryScheme columns = new EveryScheme();
    columns.id = 9;
    columns.snowflake = 10L;

    assertThat(stored(columns)).extracting("id", "snowflake").containsExactly(9L, 10L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"persist", "merge"})
  void aColumnIsFilledByTheSaveAndOutlivesAChangeBeforeTheFlush(String how) {
    Bill bill = new Bill();
    bill.next = new Bill();
    if (how.equals("merge")) {
      bill = entities.merge(bill);
    } else {
      entities.persist(bill);
    }
    List<Bill> saved = List.of(bill, bill.next);
    List<String> references = saved.stream().map(each -> each.reference).toList();
    assertThat(references).doesNotContainNull();

    bill.next.next = new Bill(); // Only the flush finds this one.
    saved.forEach(each -> each.status = "paid");
    flushAndClear();

    assertThat(entities.unwrap(Session.class).bySimpleNaturalId(Bill.class).load(references.get(0)))
        .usingRecursiveComparison()
        .isEqualTo(bill);
    assertThat(List.of(bill.number, bill.next.number, bill.next.next.number))
        .doesNotContain(0L)
        .doesNotHaveDuplicates();
  }

  @Test
  void aColumnIsFilledForAnEntityWhoseInsertWaitsForItsParent() {
    Stub stub = new Stub();
    stub.bill = new Bill();
    stub.bill.stub = stub;
    entities.persist(stub.bill);
    stub.status = "torn";
    flushAndClear();

    assertThat(entities.find(Stub.class, stub.id).code).isNotNull().isEqualTo(stub.code);
  }

  @Test
  void aColumnBesideAnIdentityKeyIsFilledBeforeItIsValidated() {
    assertThat(stored(new Counted()).reference).startsWith("row_");
  }

  @Test
  void everySchemeFillsAColumnOnceAndItCanBeChanged() throws Exception {
    IdDecoder decoder = context.getBean(IdDecoder.class);
    EveryScheme row = stored(new EveryScheme());

    assertThat(row.id).isGreaterThanOrEqualTo(100);
    assertThat(row.custom).matches("[ab]{40}");
    for (String scheme :
        "snowflake uuidv7 uuidv4 ulid ksuid objectid flake nanoid typeid".split(" ", -1)) {
      assertThat(
              decoder
                  .decode(EveryScheme.class.getDeclaredField(scheme).get(row).toString())
                  .scheme())
          .isEqualTo(scheme);
    }
    EveryScheme changed = entities.find(EveryScheme.class, row.id);
    changed.custom = "c";
    flushAndClear();
    assertThat(entities.find(EveryScheme.class, row.id))
        .extracting("custom", "snowflake")
        .containsExactly("c", row.snowflake);
  }
}
