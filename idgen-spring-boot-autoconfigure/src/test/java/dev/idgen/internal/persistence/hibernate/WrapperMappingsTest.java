package dev.idgen.internal.persistence.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.annotation.FlakeId;
import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.Ksuid;
import dev.idgen.annotation.MongoObjectId;
import dev.idgen.annotation.NanoId;
import dev.idgen.annotation.RangeId;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.annotation.TypeId;
import dev.idgen.annotation.Ulid;
import dev.idgen.annotation.UuidV4;
import dev.idgen.annotation.UuidV7;
import jakarta.persistence.CascadeType;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.MapsId;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OneToOne;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.hibernate.Hibernate;
import org.hibernate.annotations.BatchSize;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.engine.spi.SessionImplementor;
import org.hibernate.type.SqlTypes;
import org.hibernate.type.Type;
import org.junit.jupiter.api.Test;

/** An {@code @IdWrapper} type is a key and a column, with no converter. */
class WrapperMappingsTest extends JpaTestCase {
  @IdWrapper
  record ShopId(long value) {}

  @IdWrapper
  record Token(UUID value) {}

  @IdWrapper
  record Code(String value) {}

  /** Has no {@code equals}. */
  @IdWrapper
  static final class TillId {
    private final Long value;

    TillId(Long value) {
      this.value = value;
    }
  }

  @MappedSuperclass
  abstract static class Base<I> {
    @Id @GeneratedValue @SnowflakeId I id;
  }

  @Entity(name = "Till")
  static class Till extends Base<TillId> {
    String label = "new";
    TillId backup;
  }

  @Entity(name = "Shop")
  static class Shop {
    @Id @GeneratedValue @SnowflakeId ShopId id;

    @ManyToOne(cascade = CascadeType.ALL)
    Till till;
  }

  @Entity(name = "EveryScheme")
  static class EveryScheme {
    @Id
    @RangeId("every")
    ShopId id;

    @SnowflakeId Code snowflake;
    @UuidV7 Token uuidv7;
    @UuidV4 Code uuidv4;
    @Ulid Code ulid;
    @Ulid Token ulidBits;
    @Ksuid Code ksuid;
    @MongoObjectId Code objectid;
    @FlakeId Code flake;
    @NanoId Code nanoid;

    @TypeId("user")
    Code typeid;
  }

  @Test
  void everyAnnotationGeneratesAWrapper() {
    assertThat(stored(new EveryScheme()))
        .hasNoNullFieldsOrProperties()
        .extracting("typeid.value")
        .asString()
        .startsWith("user_");
  }

  @Test
  void anAssignedWrapperIsKept() {
    EveryScheme row = new EveryScheme();
    row.id = new ShopId(5);
    row.ulid = new Code("mine");

    assertThat(stored(row))
        .extracting("id", "ulid")
        .containsExactly(new ShopId(5), new Code("mine"));
  }

  @Test
  void aWrapperWithoutEqualsIdentifiesOneInstanceAndIsNotDirty() {
    Till till = new Till();
    till.backup = new TillId(1L);
    long id = stored(till).id.value;
    Till found = entities.find(Till.class, new TillId(id));

    assertThat(entities.find(Till.class, new TillId(id))).isSameAs(found);
    assertThat(statementsOf(() -> found.backup = new TillId(1L))).isZero();
  }

  @Test
  void anAssociationRefersToAWrappedKey() {
    Shop shop = new Shop();
    shop.till = new Till();
    stored(shop);
    entities.clear();
    shop.till.label = "merged";

    repositoryOf(Shop.class).save(shop);
    flushAndClear();

    assertThat(entities.find(Shop.class, shop.id).till.label).isEqualTo("merged");
    assertThat(entities.createNativeQuery("select till_id from shop").getSingleResult())
        .isEqualTo(shop.till.id.value);
  }

  @Entity(name = "Coupon")
  static class Coupon {
    @Id @GeneratedValue @Ulid Code id;
  }

  @Test
  void aWrapperOfAnEmptyStringIsNotSet() {
    for (int i = 0; i < 2; i++) {
      Coupon coupon = new Coupon();
      coupon.id = new Code("");
      assertThat(repositoryOf(Coupon.class).save(coupon).id.value()).hasSize(26);
    }

    assertThat(repositoryOf(Coupon.class).count()).isEqualTo(2);
  }

  @IdWrapper
  record RegionId(long value) {}

  @IdWrapper
  record TagId(UUID value) {}

  @Embeddable
  record Address(String street, RegionId region) {}

  @Embeddable
  @IdWrapper
  record LegacyId(long legacy) {}

  @Entity(name = "Listing")
  static class Listing {
    @Id @UuidV7 Token id;
    ShopId shop;
    Token token;
    Code code;
    Address address;
    LegacyId embedded;

    @JdbcTypeCode(SqlTypes.VARCHAR)
    Token asText;

    @JdbcTypeCode(SqlTypes.BINARY)
    Token asBytes;

    @ElementCollection(fetch = FetchType.EAGER)
    Set<TagId> tags = new HashSet<>();
  }

  @Test
  void aPlainColumnHoldsTheValueOrNull() {
    UUID uuid = UUID.randomUUID();
    Listing listing = new Listing();
    listing.shop = new ShopId(7);
    listing.token = new Token(uuid);
    listing.code = new Code("c");
    listing.address = new Address("High Street", new RegionId(8));
    listing.embedded = new LegacyId(9);
    listing.asText = listing.token;
    listing.asBytes = listing.token;
    listing.tags.add(new TagId(uuid));
    stored(listing);

    Object columns =
        entities
            .createNativeQuery(
                "select shop, cast(token as varchar), code, region, legacy, asText from listing")
            .getSingleResult();
    assertThat((Object[]) columns)
        .containsExactly(7L, uuid.toString(), "c", 8L, 9L, uuid.toString());
    assertThat(stored(new Listing())).hasAllNullFieldsOrPropertiesExcept("id", "tags");
  }

  record LineKey(ShopId shop, Token id) implements Serializable {}

  @Entity(name = "Line")
  @IdClass(LineKey.class)
  static class Line {
    @Id ShopId shop = new ShopId(1);
    @Id @UuidV7 Token id;
  }

  @Entity(name = "Profile")
  static class Profile {
    @Id ShopId id;
    @MapsId @OneToOne Shop shop;
  }

  @Test
  void sharedAndCompositeKeys() {
    Profile profile = new Profile();
    profile.shop = repositoryOf(Shop.class).save(new Shop());

    assertThat(stored(profile).id).isEqualTo(profile.shop.id);
    assertThat(stored(new Line()).id.value().version()).isEqualTo(7);
  }

  @Entity(name = "Aisle")
  @BatchSize(size = 10)
  static class Aisle {
    @Id @GeneratedValue @UuidV7 Token id;

    @OneToMany(mappedBy = "aisle", cascade = CascadeType.ALL)
    @BatchSize(size = 10)
    List<Rack> racks = new ArrayList<>();
  }

  @Entity(name = "Rack")
  @BatchSize(size = 10)
  static class Rack {
    @Id @GeneratedValue @SnowflakeId ShopId id;
    @ManyToOne Aisle aisle = new Aisle();
  }

  /** Where the database has arrays, Hibernate binds the keys as one. */
  @Test
  void batchFetchingLoadsByManyKeysAtOnce() {
    List<Rack> racks = Stream.generate(Rack::new).limit(3).toList();
    for (Rack rack : racks) {
      rack.aisle.racks.add(rack);
      entities.persist(rack.aisle);
    }
    flushAndClear();

    long forCollections =
        statementsOf(
            () ->
                assertThat(repositoryOf(Aisle.class).findAll())
                    .flatMap(aisle -> aisle.racks)
                    .hasSize(3));
    long forEntities =
        statementsOf(
            () ->
                assertThat(repositoryOf(Rack.class).findAll())
                    .map(rack -> rack.aisle.id)
                    .hasSize(3));
    List<Rack> proxies =
        racks.stream().map(rack -> entities.getReference(Rack.class, rack.id)).toList();
    Hibernate.initialize(proxies.get(0));

    assertThat(List.of(forCollections, forEntities)).containsOnly(2L);
    assertThat(proxies).allMatch(Hibernate::isInitialized);
  }

  @Test
  void theSecondLevelCacheGetsTheValueOfAWrapperThatIsNotSerializable() {
    SessionImplementor session = entities.unwrap(SessionImplementor.class);
    Type type = session.getEntityPersister(null, new Shop()).getIdentifierType();

    Serializable cached = type.disassemble(new ShopId(7), session, null);

    assertThat(cached).isEqualTo(7L);
    assertThat(type.assemble(cached, session, null)).isEqualTo(new ShopId(7));
  }
}
