package dev.idgen.internal.persistence.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.SoftAssertions.assertSoftly;
import static org.springframework.data.mongodb.core.aggregation.Aggregation.group;
import static org.springframework.data.mongodb.core.aggregation.Aggregation.newAggregation;

import com.mongodb.client.MongoClient;
import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.PublicId;
import dev.idgen.autoconfigure.Contexts;
import dev.idgen.internal.persistence.Forms;
import dev.idgen.servers.Mongo;
import dev.idgen.servers.Postgres;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.ComponentScan.Filter;
import org.springframework.context.annotation.FilterType;
import org.springframework.data.annotation.Id;
import org.springframework.data.domain.Example;
import org.springframework.data.jdbc.repository.config.EnableJdbcRepositories;
import org.springframework.data.mongodb.core.MongoTemplate;
import org.springframework.data.mongodb.core.ReactiveMongoTemplate;
import org.springframework.data.mongodb.core.mapping.Field;
import org.springframework.data.mongodb.core.mapping.Unwrapped;
import org.springframework.data.mongodb.repository.Aggregation;
import org.springframework.data.mongodb.repository.ReactiveMongoRepository;
import org.springframework.data.mongodb.repository.config.EnableReactiveMongoRepositories;
import org.springframework.data.r2dbc.core.R2dbcEntityTemplate;
import org.springframework.data.r2dbc.repository.R2dbcRepository;
import org.springframework.data.r2dbc.repository.config.EnableR2dbcRepositories;
import org.springframework.data.relational.core.mapping.Column;
import org.springframework.data.relational.core.mapping.Embedded;
import org.springframework.data.repository.Repository;
import org.springframework.data.repository.query.QueryByExampleExecutor;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** However Spring Data projects an entity, the result does not hold the number of a public ID. */
class ProjectionsTest {
  @AutoClose private static Postgres postgres;
  @AutoClose private static Mongo mongo;
  @TempDir Path directory;

  @IdWrapper
  record SaleId(@PublicId("ord") String value) implements Serializable {}

  record Gift(SaleId voucher) {}

  record Sale(
      @Id @Column("id") SaleId reference,
      @Column("parent_id") @Field("parent_id") SaleId parent,
      @Embedded(onEmpty = Embedded.OnEmpty.USE_NULL, prefix = "gift_")
          @Unwrapped(onEmpty = Unwrapped.OnEmpty.USE_NULL, prefix = "gift_")
          Gift gift,
      String city) {}

  record Brief(SaleId reference, String city) {}

  record ByName(String reference) {}

  interface ByGetter {
    long getReference();
  }

  record ByKey(String id) {}

  record ByColumn(@Column("parent_id") @Field("parent_id") long origin) {}

  record ByConvention(long parentId) {}

  record Flattened(@Column("gift_voucher") @Field("gift_voucher") long present) {}

  record Untyped(Map<String, Object> gift) {}

  interface Referenced<T> {
    T getReference();
  }

  interface Inherited extends Referenced<SaleId> {}

  record Raw(long number) {}

  record Total(@Id String group, int count) {}

  interface JdbcSales extends Repository<Sale, SaleId>, QueryByExampleExecutor<Sale> {
    <T> T findByCity(String city, Class<T> view);

    @org.springframework.data.jdbc.repository.query.Query("SELECT city AS id FROM sale")
    ByKey city();
  }

  interface R2dbcSales extends R2dbcRepository<Sale, SaleId> {
    <T> Mono<T> findByCity(String city, Class<T> view);

    @org.springframework.data.r2dbc.repository.Query("SELECT id AS number FROM sale")
    Mono<Raw> raw();

    @org.springframework.data.r2dbc.repository.Query("SELECT id FROM sale")
    Mono<Long> findNumber();

    Mono<Long> countByCity(String city);
  }

  interface MongoSales extends ReactiveMongoRepository<Sale, SaleId> {
    <T> Flux<T> findByCity(String city, Class<T> view);

    @Aggregation("{$group: {_id: $city, count: {$sum: 1}}}")
    Flux<Total> totals();

    @Aggregation("{$project: {_id: $city}}")
    Flux<ByKey> cities();
  }

  interface LeakingPipeline extends ReactiveMongoRepository<Sale, SaleId> {
    @Aggregation("{$match: {city: ?0}}")
    Flux<ByKey> in(String city);
  }

  interface FirstColumns extends R2dbcRepository<Sale, SaleId> {
    Flux<Long> findReferenceByCity(String city);
  }

  interface LeakingSales extends Repository<Sale, SaleId> {
    List<ByName> findByCity(String city);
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

  @EnableJdbcRepositories(
      considerNestedRepositories = true,
      includeFilters = @Filter(type = FilterType.ASSIGNABLE_TYPE, classes = LeakingSales.class))
  static class LeakingRepositories {}

  @EnableReactiveMongoRepositories(
      considerNestedRepositories = true,
      includeFilters = @Filter(type = FilterType.ASSIGNABLE_TYPE, classes = LeakingPipeline.class))
  static class LeakingPipelines {}

  @EnableR2dbcRepositories(
      considerNestedRepositories = true,
      includeFilters = @Filter(type = FilterType.ASSIGNABLE_TYPE, classes = FirstColumns.class))
  static class LeakingColumns {}

  private static final SaleId ID = new SaleId(Forms.TEXT);
  private static final Sale SALE = new Sale(ID, ID, new Gift(ID), "Oslo");
  private static final Example<Sale> IN_OSLO = Example.of(new Sale(null, null, null, "Oslo"));

  @BeforeAll
  static void startServers() {
    postgres = Postgres.started();
    mongo = new Mongo();
    postgres.sql(
        """
        CREATE TABLE sale (id bigint PRIMARY KEY, parent_id bigint, gift_voucher bigint, city text);
        INSERT INTO sale VALUES (%1$d, %1$d, %1$d, 'Oslo')
        """
            .formatted(Forms.NUMBER));
  }

  private ApplicationContextRunner with(Class<?>... configurations) {
    return Contexts.with(directory)
        .withUserConfiguration(configurations)
        .withPropertyValues(Modules.urlsOf(postgres, mongo));
  }

  private static void assertProjectsNoNumber(Function<Class<?>, Object> findAs) {
    assertThat(findAs.apply(Brief.class)).isEqualTo(new Brief(ID, "Oslo"));
    assertThat(((Inherited) findAs.apply(Inherited.class)).getReference()).isEqualTo(ID);
    assertSoftly(
        softly -> {
          for (Class<?> view :
              List.of(
                  ByName.class,
                  ByGetter.class,
                  ByKey.class,
                  ByColumn.class,
                  ByConvention.class,
                  Flattened.class,
                  Untyped.class)) {
            softly
                .assertThat(catchThrowable(() -> findAs.apply(view)))
                .as(view.getSimpleName())
                .hasMessageContainingAll(view.getSimpleName(), "would show the number");
          }
        });
  }

  @Test
  void aRepositoryThatDeclaresSuchAProjectionFailsAtStartup() {
    Contexts.assertRefused(
        with(Modules.Jdbc.class, LeakingRepositories.class),
        "ByName.reference",
        "as SaleId, not String");
    Contexts.assertRefused(
        with(Modules.ReactiveMongo.class, LeakingPipelines.class), "ByKey.id", "Sale.reference");
    Contexts.assertRefused(
        with(Modules.R2dbc.class, LeakingColumns.class), "findReferenceByCity", "a projection");
  }

  @Test
  void jdbc() {
    with(Modules.Jdbc.class, JdbcRepositories.class)
        .run(
            context -> {
              JdbcSales sales = context.getBean(JdbcSales.class);

              assertThat(sales.city()).isEqualTo(new ByKey("Oslo"));
              assertProjectsNoNumber(view -> sales.findByCity("Oslo", view));
              ByGetter ofTheEntity = sales.findBy(IN_OSLO, q -> q.as(ByGetter.class).oneValue());
              assertThat(catchThrowable(ofTheEntity::getReference)).hasMessageContaining("SaleId");
            });
  }

  @Test
  void r2dbc() {
    with(Modules.R2dbc.class, R2dbcRepositories.class)
        .run(
            context -> {
              R2dbcSales sales = context.getBean(R2dbcSales.class);
              R2dbcEntityTemplate rows = context.getBean(R2dbcEntityTemplate.class);

              assertThat(sales.raw().block().number()).isEqualTo(Forms.NUMBER);
              assertThat(sales.findNumber().block()).isEqualTo(Forms.NUMBER);
              assertThat(sales.countByCity("Oslo").block()).isOne();
              assertProjectsNoNumber(view -> sales.findByCity("Oslo", view).block());
              assertProjectsNoNumber(view -> rows.select(Sale.class).as(view).one().block());
              assertProjectsNoNumber(
                  view -> sales.findBy(IN_OSLO, query -> query.as(view).one()).block());
            });
  }

  @Test
  void reactiveMongo() {
    // These repositories ignore a dynamic interface projection that the mapping does not know.
    Modules.knowing(with(Modules.ReactiveMongo.class, MongoRepositories.class), Inherited.class)
        .run(
            context -> {
              MongoSales sales = context.getBean(MongoSales.class);
              ReactiveMongoTemplate documents = context.getBean(ReactiveMongoTemplate.class);
              sales.save(SALE).block();

              assertThat(sales.totals().blockLast()).isEqualTo(new Total("Oslo", 1));
              assertThat(sales.cities().blockLast()).isEqualTo(new ByKey("Oslo"));
              assertProjectsNoNumber(view -> sales.findByCity("Oslo", view).blockLast());
              assertProjectsNoNumber(view -> documents.query(Sale.class).as(view).one().block());
              assertProjectsNoNumber(
                  view -> sales.findBy(IN_OSLO, query -> query.as(view).one()).block());
            });
  }

  @Test
  void blockingMongo() {
    with(Modules.BlockingMongo.class)
        .run(
            context -> {
              MongoTemplate documents = context.getBean(MongoTemplate.class);
              documents.save(SALE);

              assertThat(
                      documents.aggregate(newAggregation(Sale.class, group("city")), ByKey.class))
                  .containsExactly(new ByKey("Oslo"));
              assertProjectsNoNumber(view -> documents.query(Sale.class).as(view).oneValue());
              assertProjectsNoNumber(
                  view -> documents.query(Sale.class).as(view).stream().toList().get(0));
              assertProjectsNoNumber(
                  view ->
                      documents
                          .update(Sale.class)
                          .replaceWith(SALE)
                          .as(view)
                          .findAndReplaceValue());
              try (var session = context.getBean(MongoClient.class).startSession()) {
                assertProjectsNoNumber(
                    view -> documents.withSession(session).query(Sale.class).as(view).oneValue());
              }
            });
  }
}
