package dev.idgen.internal.persistence.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.idgen.InvalidIdException;
import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.MongoObjectId;
import dev.idgen.annotation.PublicId;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.annotation.Ulid;
import dev.idgen.annotation.UuidV7;
import dev.idgen.autoconfigure.Contexts;
import dev.idgen.internal.persistence.Forms;
import dev.idgen.internal.persistence.data.Modules.Money;
import dev.idgen.publicid.PublicIds;
import dev.idgen.servers.Mongo;
import dev.idgen.servers.Postgres;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.bson.Document;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.ComponentScan.Filter;
import org.springframework.context.annotation.FilterType;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;
import org.springframework.data.convert.ConverterBuilder;
import org.springframework.data.jdbc.core.JdbcAggregateTemplate;
import org.springframework.data.jdbc.repository.config.EnableJdbcRepositories;
import org.springframework.data.mongodb.core.MongoTemplate;
import org.springframework.data.mongodb.core.ReactiveMongoTemplate;
import org.springframework.data.mongodb.core.convert.MappingMongoConverter;
import org.springframework.data.mongodb.core.convert.MongoCustomConversions;
import org.springframework.data.mongodb.core.convert.NoOpDbRefResolver;
import org.springframework.data.mongodb.core.mapping.DocumentReference;
import org.springframework.data.mongodb.core.mapping.Field;
import org.springframework.data.mongodb.core.mapping.FieldType;
import org.springframework.data.mongodb.core.mapping.MongoId;
import org.springframework.data.mongodb.core.mapping.MongoMappingContext;
import org.springframework.data.mongodb.repository.ReactiveMongoRepository;
import org.springframework.data.mongodb.repository.config.EnableReactiveMongoRepositories;
import org.springframework.data.r2dbc.core.R2dbcEntityTemplate;
import org.springframework.data.r2dbc.repository.R2dbcRepository;
import org.springframework.data.r2dbc.repository.config.EnableR2dbcRepositories;
import org.springframework.data.relational.core.mapping.MappedCollection;
import org.springframework.data.repository.ListCrudRepository;
import reactor.core.publisher.Flux;

/** {@code @IdWrapper} types in Spring Data, beside custom conversions of the application's own. */
class TypedIdsTest {
  @AutoClose private static Postgres postgres;
  @AutoClose private static Mongo mongo;
  @TempDir Path directory;

  /** Reactive MongoDB repositories require a serializable key. */
  @IdWrapper
  record SaleId(@PublicId("ord") String value) implements Serializable {}

  @IdWrapper
  record ShopId(long value) {}

  @IdWrapper
  record Token(UUID value) {}

  /** A class with no accessor and no {@code equals}. */
  @IdWrapper
  static final class Code {
    private final String text;

    Code(String text) {
      this.text = text;
    }
  }

  record Sale(
      @Id @SnowflakeId SaleId id, ShopId shop, @UuidV7 Token token, @Ulid Code code, Money total) {
    static Sale in(ShopId shop) {
      return new Sale(null, shop, null, null, new Money(5));
    }
  }

  record Item(@Id @UuidV7 Token id) {}

  record Refund(
      @Id @Ulid Code id,
      List<ShopId> shops,
      @MappedCollection(idColumn = "refund") Set<Item> items) {}

  record Flyer(@Id @MongoObjectId Code id, List<ShopId> shops, Map<String, Token> tokens) {}

  interface JdbcSales extends ListCrudRepository<Sale, SaleId> {
    List<Sale> findByShop(ShopId shop);

    List<Sale> findByCodeAndTokenIn(Code code, Collection<Token> tokens);

    @org.springframework.data.jdbc.repository.query.Query(
        "SELECT id FROM sale WHERE shop = :shop AND id IN (:ids)")
    List<SaleId> idsAmong(ShopId shop, Collection<SaleId> ids);
  }

  interface R2dbcSales extends R2dbcRepository<Sale, SaleId> {
    Flux<Sale> findByShop(ShopId shop);

    Flux<Sale> findByCodeAndTokenIn(Code code, Collection<Token> tokens);

    @org.springframework.data.r2dbc.repository.Query(
        "SELECT id FROM sale WHERE shop = :shop AND id IN (:ids)")
    Flux<SaleId> idsAmong(ShopId shop, Collection<SaleId> ids);
  }

  interface MongoSales extends ReactiveMongoRepository<Sale, SaleId> {
    Flux<Sale> findByShop(ShopId shop);

    Flux<Sale> findByCodeAndTokenIn(Code code, Collection<Token> tokens);

    @org.springframework.data.mongodb.repository.Query("{shop: ?0, _id: {$in: ?1}}")
    Flux<Sale> among(ShopId shop, Collection<SaleId> ids);
  }

  @EnableJdbcRepositories(
      considerNestedRepositories = true,
      includeFilters = @Filter(type = FilterType.ASSIGNABLE_TYPE, classes = JdbcSales.class))
  static class JdbcRepositories {}

  @EnableR2dbcRepositories(
      considerNestedRepositories = true,
      includeFilters = @Filter(type = FilterType.ASSIGNABLE_TYPE, classes = R2dbcSales.class))
  static class R2dbcRepositories {}

  @EnableReactiveMongoRepositories(
      considerNestedRepositories = true,
      includeFilters = @Filter(type = FilterType.ASSIGNABLE_TYPE, classes = MongoSales.class))
  static class MongoRepositories {}

  private static final ShopId SHOP = new ShopId(7);

  @BeforeAll
  static void startServers() {
    postgres = Postgres.started();
    mongo = new Mongo();
    postgres.sql(
        """
        CREATE TABLE sale (id bigint PRIMARY KEY, shop int, token uuid, code text, total text);
        CREATE TABLE refund (id text PRIMARY KEY, shops bigint[]);
        CREATE TABLE item (id uuid PRIMARY KEY, refund text)
        """);
  }

  @BeforeEach
  void emptyTheTables() {
    postgres.sql("TRUNCATE sale");
  }

  private ApplicationContextRunner with(Class<?>... configurations) {
    return Contexts.with(directory)
        .withUserConfiguration(configurations)
        .withPropertyValues(Modules.urlsOf(postgres, mongo));
  }

  private static long numberOf(SaleId id) {
    return PublicIds.withKeys(List.of(Forms.KEY)).decode("ord", id.value());
  }

  /** The row has {@link Forms#NUMBER}. */
  private static void assertFoundByItsTextsAlone(Function<SaleId, Sale> findById) {
    String old = PublicIds.withKeys(List.of(Forms.OTHER_KEY)).encode("ord", Forms.NUMBER);
    for (String text : List.of(Forms.TEXT, old)) {
      assertThat(findById.apply(new SaleId(text)).id().value()).isEqualTo(Forms.TEXT);
    }
    for (String text : List.of("ord_" + "0".repeat(22), "" + Forms.NUMBER, "x" + Forms.TEXT)) {
      Throwable thrown = catchThrowable(() -> findById.apply(new SaleId(text)));
      assertThat(NestedExceptionUtils.getMostSpecificCause(thrown))
          .isInstanceOf(InvalidIdException.class);
    }
  }

  private static void assertFound(Object found, Object... expected) {
    assertThat(found).usingRecursiveComparison().isEqualTo(List.of(expected));
  }

  private static void assertFound(Flux<?> found, Object... expected) {
    assertFound(found.collectList().block(), expected);
  }

  private static void assertStoredAsValues(Sale sale) {
    assertThat(
            postgres.sql("SELECT concat_ws(' ', id, token, code, total) FROM sale WHERE shop = 7"))
        .isEqualTo("%d %s %s 5c", numberOf(sale.id()), sale.token().value(), sale.code().text);
  }

  @Test
  void jdbcStoresAndQueriesTheirValues() {
    with(Modules.Jdbc.class, JdbcRepositories.class)
        .run(
            context -> {
              JdbcSales sales = context.getBean(JdbcSales.class);
              Sale sale = sales.save(sales.save(Sale.in(SHOP)));
              Sale other = sales.saveAll(List.of(Sale.in(null), Sale.in(null))).get(0);

              assertStoredAsValues(sale);
              assertFound(sales.findById(other.id()).stream().toList(), other);
              assertFound(sales.findAllById(List.of(sale.id())), sale);
              assertFound(sales.findByShop(SHOP), sale);
              assertFound(sales.findByCodeAndTokenIn(sale.code(), List.of(sale.token())), sale);
              assertFound(sales.idsAmong(SHOP, List.of(sale.id(), other.id())), sale.id());
              sales.deleteById(sale.id());
              assertThat(sales.count()).isEqualTo(2);

              postgres.sql("INSERT INTO sale (id) VALUES (" + Forms.NUMBER + ")");
              assertFoundByItsTextsAlone(id -> sales.findById(id).orElseThrow());

              JdbcAggregateTemplate rows = context.getBean(JdbcAggregateTemplate.class);
              Refund refund = rows.save(new Refund(null, List.of(SHOP), Set.of(new Item(null))));
              assertFound(List.of(rows.findById(refund.id(), Refund.class)), refund);
            });
  }

  @Test
  void r2dbcStoresAndQueriesTheirValues() {
    with(Modules.R2dbc.class, R2dbcRepositories.class)
        .run(
            context -> {
              R2dbcSales sales = context.getBean(R2dbcSales.class);
              Sale sale = sales.save(Sale.in(SHOP)).flatMap(sales::save).block();
              Sale other = sales.saveAll(List.of(Sale.in(null), Sale.in(null))).blockLast();

              assertStoredAsValues(sale);
              assertFound(sales.findById(other.id()).flux(), other);
              assertFound(sales.findAllById(List.of(sale.id())), sale);
              assertFound(sales.findByShop(SHOP), sale);
              assertFound(sales.findByCodeAndTokenIn(sale.code(), List.of(sale.token())), sale);
              assertFound(sales.idsAmong(SHOP, List.of(sale.id(), other.id())), sale.id());
              assertThat(sales.deleteById(sale.id()).then(sales.count()).block()).isEqualTo(2);

              postgres.sql("INSERT INTO sale (id) VALUES (" + Forms.NUMBER + ")");
              assertFoundByItsTextsAlone(id -> sales.findById(id).block());
            });
  }

  @Test
  void mongoStoresAndQueriesTheirValues() {
    with(Modules.ReactiveMongo.class, MongoRepositories.class)
        .run(
            context -> {
              MongoSales sales = context.getBean(MongoSales.class);
              ReactiveMongoTemplate documents = context.getBean(ReactiveMongoTemplate.class);
              Sale sale = sales.save(Sale.in(SHOP)).flatMap(sales::save).block();
              Sale other = sales.saveAll(List.of(Sale.in(null), Sale.in(null))).blockLast();

              assertThat(documents.findById(numberOf(sale.id()), Document.class, "sale").block())
                  .containsEntry("shop", 7L)
                  .containsEntry("token", sale.token().value())
                  .containsEntry("code", sale.code().text)
                  .containsEntry("total", "5c");
              assertFound(sales.findById(other.id()).flux(), other);
              assertFound(sales.findAllById(List.of(sale.id())), sale);
              assertFound(sales.findByShop(SHOP), sale);
              assertFound(sales.findByCodeAndTokenIn(sale.code(), List.of(sale.token())), sale);
              assertFound(sales.among(SHOP, List.of(sale.id(), other.id())), sale);
              assertThat(sales.deleteById(sale.id()).then(sales.count()).block()).isEqualTo(2);

              documents.insert(new Document("_id", Forms.NUMBER), "sale").block();
              assertFoundByItsTextsAlone(id -> sales.findById(id).block());

              Flyer flyer =
                  documents
                      .insert(new Flyer(null, List.of(SHOP), Map.of("a", sale.token())))
                      .flatMap(documents::save)
                      .block();
              assertFound(documents.findAll(Flyer.class), flyer);
              assertFound(documents.findById(flyer.id(), Flyer.class).flux(), flyer);
              documents.remove(flyer).block();
              assertFound(documents.findAll(Flyer.class));
            });
  }

  @Test
  void aPublicIdOutsideATypedIdOrWithoutAKeyFailsAtStartup() {
    record OnText(@Id Long id, @PublicId("ord") List<String> orders) {}
    record OnALong(@Id @SnowflakeId @PublicId("ord") Long id) {}
    record Keyless(@Id SaleId id) {}

    for (Class<?> module :
        List.of(Modules.Jdbc.class, Modules.R2dbc.class, Modules.ReactiveMongo.class)) {
      Contexts.assertRefused(
          Modules.knowing(with(module), OnText.class), "OnText.orders", "Use a typed ID");
      Contexts.assertRefused(
          Modules.knowing(with(module), OnALong.class), "OnALong.id", "goes on a String", "stay");
      Contexts.assertRefused(
          Modules.knowing(with(module), Keyless.class).withPropertyValues("idgen.public-id.keys="),
          "need a key");
    }
  }

  @Test
  void aTypedKeyThatWouldMissItsDocumentsFailsAtStartup() {
    record Poster(@Id Code id) {}
    @org.springframework.data.mongodb.core.mapping.Document("poster")
    record AsText(@MongoId(FieldType.STRING) Code id) {}
    record Untargeted(@MongoId Code id) {}
    record ByShop(@Id Long id, Map<ShopId, String> names) {}
    record BySale(@Id Long id, Map<Forms.Sealed, String> names) {}
    record Referring(@Id Long id, @DocumentReference Sale sale) {}
    Code key = new Code("ab".repeat(12));

    Modules.knowing(with(Modules.BlockingMongo.class), AsText.class)
        .run(context -> context.getBean(MongoTemplate.class).save(new AsText(key)));

    for (Class<?> module : List.of(Modules.BlockingMongo.class, Modules.ReactiveMongo.class)) {
      Contexts.assertRefused(
          Modules.knowing(with(module), Poster.class), "poster", "@MongoId(FieldType.STRING)");
    }
    Contexts.assertRefused(
        Modules.knowing(with(Modules.BlockingMongo.class), Untargeted.class), "no target type");
    Contexts.assertRefused(
        Modules.knowing(with(Modules.BlockingMongo.class), Referring.class),
        "Referring.sale",
        "@DBRef");
    Contexts.assertRefused(
        Modules.knowing(with(Modules.BlockingMongo.class), ByShop.class),
        "ByShop.names",
        "Make the toString()");
    Contexts.assertRefused(
        Modules.knowing(with(Modules.BlockingMongo.class), BySale.class),
        "BySale.names",
        "Use a list");
  }

  @Test
  void aTargetTypeThatWouldMissStoredValuesFailsAtStartup() {
    record Stall(@Id Long id, @Field(targetType = FieldType.STRING) ShopId shop) {}
    var application = Modules.knowing(with(Modules.BlockingMongo.class), Stall.class);

    application.run(context -> context.getBean(MongoTemplate.class).save(new Stall(1L, SHOP)));
    application.run(
        context -> context.getBean(MongoTemplate.class).save(new Document("shop", 7L), "stall"));

    Contexts.assertRefused(application, "Stall.shop is stored as Long", "Remove the target type");
  }

  @Test
  void aKeyOfZeroNeverOverwritesADocument() {
    record Memo(@Id @SnowflakeId ShopId id, String text) {}
    ShopId zero = new ShopId(0);
    with(Modules.BlockingMongo.class)
        .run(
            blocking ->
                with(Modules.ReactiveMongo.class)
                    .run(
                        reactive -> {
                          MongoTemplate documents = blocking.getBean(MongoTemplate.class);
                          var template = reactive.getBean(ReactiveMongoTemplate.class);
                          for (Consumer<Memo> save :
                              List.<Consumer<Memo>>of(
                                  documents::save, memo -> template.save(memo).block())) {
                            documents.dropCollection("memo");

                            save.accept(new Memo(zero, "one"));
                            save.accept(new Memo(zero, "two"));
                            documents.insert(new Document("_id", 0L), "memo");
                            save.accept(new Memo(zero, "edited"));

                            assertThat(documents.findAll(Memo.class))
                                .map(Memo::text)
                                .containsExactlyInAnyOrder("one", "two", "edited");
                            assertThat(documents.findById(zero, Memo.class).text())
                                .isEqualTo("edited");
                          }
                        }));
  }

  @Test
  void aNewRowNeverGetsAKeyOfZero() {
    record Draft(@Id @SnowflakeId Long id, @Version Long version) {}
    postgres.sql("CREATE TABLE draft (id bigint PRIMARY KEY, version bigint)");
    Draft posted = new Draft(0L, null);

    with(Modules.Jdbc.class)
        .run(context -> context.getBean(JdbcAggregateTemplate.class).save(posted));
    with(Modules.R2dbc.class)
        .run(context -> context.getBean(R2dbcEntityTemplate.class).insert(posted).block());

    assertThat(postgres.sql("SELECT count(*) FROM draft WHERE id > 0")).isEqualTo("2");
  }

  @Test
  void anApplicationsOwnConverterForAWrapperWins() {
    var asText =
        ConverterBuilder.writing(ShopId.class, String.class, shop -> "#" + shop.value())
            .andReading(text -> new ShopId(Long.parseLong(text.substring(1))));
    Contexts.with(directory)
        .withPropertyValues("idgen.public-id.keys=" + Forms.KEY)
        .withBean(MongoCustomConversions.class, () -> new MongoCustomConversions(List.of(asText)))
        .run(
            context -> {
              var conversions = context.getBean(MongoCustomConversions.class);
              var mapping = new MongoMappingContext();
              mapping.setSimpleTypeHolder(conversions.getSimpleTypeHolder());
              var converter = new MappingMongoConverter(NoOpDbRefResolver.INSTANCE, mapping);
              converter.setCustomConversions(conversions);
              converter.afterPropertiesSet();
              Sale sale = new Sale(new SaleId(Forms.TEXT), SHOP, null, null, null);
              Document document = new Document();

              converter.write(sale, document);

              assertThat(document).containsEntry("_id", Forms.NUMBER).containsEntry("shop", "#7");
              assertThat(converter.read(Sale.class, document)).isEqualTo(sale);
            });
  }

  @Test
  void startupFailsIfAMappingContextWouldStoreAWrapperAsAnEntity() {
    MongoMappingContext withoutConversions = new MongoMappingContext();
    withoutConversions.setInitialEntitySet(Set.of(Flyer.class));

    Contexts.assertRefused(
        Contexts.with(directory).withBean(MongoMappingContext.class, () -> withoutConversions),
        "Flyer.",
        "CustomConversions");
  }
}
