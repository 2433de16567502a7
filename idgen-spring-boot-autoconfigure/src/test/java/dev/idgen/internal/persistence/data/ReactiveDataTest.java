package dev.idgen.internal.persistence.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdUnavailableException;
import dev.idgen.annotation.RangeId;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.annotation.Ulid;
import dev.idgen.annotation.UuidV7;
import dev.idgen.autoconfigure.Contexts;
import dev.idgen.range.RangeStore;
import dev.idgen.servers.Mongo;
import dev.idgen.servers.Postgres;
import dev.idgen.snowflake.SnowflakeGenerator;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.ComponentScan.Filter;
import org.springframework.context.annotation.FilterType;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;
import org.springframework.data.mongodb.core.ReactiveMongoTemplate;
import org.springframework.data.mongodb.repository.ReactiveMongoRepository;
import org.springframework.data.mongodb.repository.config.EnableReactiveMongoRepositories;
import org.springframework.data.r2dbc.core.R2dbcEntityTemplate;
import org.springframework.data.r2dbc.repository.R2dbcRepository;
import org.springframework.data.r2dbc.repository.config.EnableR2dbcRepositories;
import org.springframework.data.relational.core.mapping.Table;
import org.springframework.transaction.ReactiveTransactionManager;
import org.springframework.transaction.reactive.TransactionalOperator;
import reactor.core.publisher.Mono;

/** Spring Data R2DBC on PostgreSQL, and reactive Spring Data MongoDB. */
class ReactiveDataTest {
  @AutoClose private static Postgres postgres;
  @AutoClose private static Mongo mongo;
  @TempDir Path directory;

  record Parcel(@Id @SnowflakeId Long id, @UuidV7 UUID reference, String label) {}

  static class Post {
    @Id @SnowflakeId long id;
    String slug;

    Post(String slug) {
      this.slug = slug;
    }
  }

  record Stop(@Ulid String id) {}

  record Route(@Id @SnowflakeId Long id, List<Stop> stops, @Version Long version) {}

  record Comment(@Id @Ulid String id, String text) {}

  record Receipt(@Id @RangeId("receipts") Long id) {}

  @Table("receipt")
  static class MutableReceipt {
    @Id
    @RangeId("receipts")
    Long id;
  }

  record Narrow(@Id @SnowflakeId Integer id) {}

  interface Parcels extends R2dbcRepository<Parcel, Long> {}

  interface Posts extends R2dbcRepository<Post, Long> {}

  interface Routes extends ReactiveMongoRepository<Route, Long> {}

  @EnableR2dbcRepositories(
      considerNestedRepositories = true,
      includeFilters = @Filter(type = FilterType.REGEX, pattern = ".*ReactiveDataTest.P.*"))
  static class Tables {}

  @EnableReactiveMongoRepositories(
      considerNestedRepositories = true,
      includeFilters = @Filter(type = FilterType.ASSIGNABLE_TYPE, classes = Routes.class))
  static class Documents {}

  @BeforeAll
  static void startServers() {
    postgres = Postgres.started();
    mongo = new Mongo();
    postgres.sql(
        """
        CREATE TABLE parcel (id bigserial PRIMARY KEY, reference uuid, label text);
        CREATE TABLE post (id bigint PRIMARY KEY, slug text UNIQUE);
        CREATE TABLE receipt (id bigint PRIMARY KEY)
        """);
  }

  @BeforeEach
  void emptyTheTables() {
    postgres.sql("TRUNCATE parcel, post, receipt");
  }

  private ApplicationContextRunner with(Class<?>... configurations) {
    return Contexts.with(directory)
        .withUserConfiguration(configurations)
        .withPropertyValues(Modules.urlsOf(postgres, mongo));
  }

  @Test
  void r2dbcInsertsRecordsWithSnowflakeIdsEvenInABigserialColumn() {
    with(Modules.R2dbc.class, Tables.class)
        .run(
            context -> {
              assertThat(context.getBeanFactory().containsSingleton("idgenSnowflakeGenerator"))
                  .as("created at startup")
                  .isTrue();
              Instant before = Instant.now().minusSeconds(60);
              Parcels parcels = context.getBean(Parcels.class);
              Parcel fresh = new Parcel(null, null, "a");

              Parcel saved = parcels.save(fresh).block();
              List<Parcel> more = parcels.saveAll(List.of(fresh, fresh)).collectList().block();
              Parcel renamed = new Parcel(saved.id(), saved.reference(), "b");

              assertThat(saved.id())
                  .isGreaterThan(context.getBean(SnowflakeGenerator.class).layout().lowest(before));
              assertThat(parcels.save(renamed).block()).isEqualTo(renamed);
              assertThat(parcels.findAll().collectList().block())
                  .containsExactlyInAnyOrder(renamed, more.get(0), more.get(1))
                  .allSatisfy(parcel -> assertThat(parcel).hasNoNullFieldsOrProperties());
            });
  }

  @Test
  void r2dbcInsertsAnEntityAgainAfterARollbackAndKeepsTheKeyAfterACommit() {
    with(Modules.R2dbc.class, Tables.class)
        .run(
            context -> {
              Posts posts = context.getBean(Posts.class);
              var transaction =
                  TransactionalOperator.create(context.getBean(ReactiveTransactionManager.class));
              Post old = posts.save(new Post("taken")).block();
              Post clashing = new Post("taken");
              List<Post> all = List.of(old, new Post("innocent"), clashing);

              assertThatThrownBy(
                      () -> posts.saveAll(all).as(transaction::transactional).blockLast())
                  .hasStackTraceContaining("duplicate key");
              posts.save(clashing).doOnError(e -> clashing.slug = "renamed").retry(1).block();
              posts.saveAll(all).blockLast();

              assertThat(posts.findAll().map(post -> post.slug).collectList().block())
                  .containsExactlyInAnyOrder("taken", "innocent", "renamed");
            });
  }

  @Test
  void r2dbcRejectsAnEmptyKeyThatItWouldTreatAsPersisted() {
    with(Modules.R2dbc.class)
        .run(
            context ->
                assertThatThrownBy(
                        context.getBean(R2dbcEntityTemplate.class).update(new Comment("", "a"))
                            ::block)
                    .isInstanceOf(IdConfigurationException.class)
                    .hasMessageContainingAll("Comment", "empty", "null"));
  }

  /** The main thread holds the bean factory's lock while another creates the generator. */
  static class Seeder {
    Seeder(Posts posts) {
      posts.save(new Post("seed")).block(Duration.ofSeconds(30));
    }
  }

  @Test
  void aBeanCanSaveWhileItIsCreated() {
    with(Modules.R2dbc.class, Tables.class, Seeder.class)
        .run(context -> assertThat(postgres.sql("SELECT slug FROM post")).isEqualTo("seed"));
  }

  @Test
  void anR2dbcApplicationWhoseAnnotationsCannotWorkDoesNotStart() {
    Contexts.assertRefused(
        Modules.knowing(with(Modules.R2dbc.class), Narrow.class), "Narrow.id", "type Integer");
  }

  @Test
  void savesThatWaitForARangeFailTogetherAndHoldUpNoOtherEntity() {
    CountDownLatch queued = new CountDownLatch(1);
    AtomicInteger outages = new AtomicInteger(1);
    RangeStore store =
        (name, startAt, count) -> {
          queued.await();
          if (outages.get() > 0) {
            throw new IdUnavailableException("The store is down.", "Start it.");
          }
          return new RangeStore.Block(100, count, 1);
        };
    with(Modules.R2dbc.class)
        .withBean(RangeStore.class, () -> store)
        .run(
            context -> {
              R2dbcEntityTemplate rows = context.getBean(R2dbcEntityTemplate.class);
              List<CompletableFuture<Receipt>> waiting =
                  IntStream.range(0, 1_000)
                      .mapToObj(i -> rows.insert(new Receipt(null)).toFuture())
                      .toList();

              assertThat(rows.insert(new Post("free")).block().id).isPositive();
              queued.countDown();

              await()
                  .atMost(Duration.ofSeconds(30))
                  .until(() -> waiting.stream().allMatch(CompletableFuture::isDone));
              assertThat(waiting).allMatch(CompletableFuture::isCompletedExceptionally);
              outages.set(0);
              // A range leaves a moment between its calls to a store that has failed.
              Receipt first =
                  await()
                      .ignoreExceptionsInstanceOf(IdUnavailableException.class)
                      .until(rows.insert(new Receipt(null))::block, Objects::nonNull);
              assertThat(first.id()).isEqualTo(100);
            });
  }

  @Test
  void aSaveThatIsCancelledWhileItWaitsForAnIdLeavesTheEntityNew() {
    CountDownLatch fetching = new CountDownLatch(1);
    CountDownLatch cancelled = new CountDownLatch(1);
    RangeStore store =
        (name, startAt, count) -> {
          fetching.countDown();
          cancelled.await();
          return new RangeStore.Block(100, count, 1);
        };
    with(Modules.R2dbc.class)
        .withBean(RangeStore.class, () -> store)
        .run(
            context -> {
              R2dbcEntityTemplate rows = context.getBean(R2dbcEntityTemplate.class);
              MutableReceipt receipt = new MutableReceipt();
              var save = rows.insert(receipt).subscribe();
              fetching.await();

              save.dispose();
              cancelled.countDown();

              assertThat(rows.insert(new MutableReceipt()).block().id).isEqualTo(101);
              assertThat(receipt.id).as("a key would turn a retry into an UPDATE").isNull();
            });
  }

  @Test
  void mongoFillsRecordsAndTheirNestedEntities() {
    with(Modules.ReactiveMongo.class, Documents.class)
        .run(
            context -> {
              Routes routes = context.getBean(Routes.class);
              Route fresh = new Route(null, List.of(new Stop(null)), null);

              Route saved = routes.save(fresh).block();
              List<Route> more =
                  routes.saveAll(Collections.nCopies(50, fresh)).collectList().block();

              assertThat(saved.stops().get(0).id()).hasSize(26);
              assertThat(routes.findById(saved.id()).block()).isEqualTo(saved);
              assertThat(routes.save(saved).block().id()).isEqualTo(saved.id());
              assertThat(routes.findAll().collectList().block()).hasSize(51).containsAll(more);
            });
  }

  @Test
  void mongoStoresTwoDocumentsForTwoEmptyKeys() {
    with(Modules.ReactiveMongo.class)
        .run(
            context -> {
              ReactiveMongoTemplate documents = context.getBean(ReactiveMongoTemplate.class);

              Mono.when(documents.save(new Comment("", "a")), documents.save(new Comment("", "b")))
                  .block();

              assertThat(Set.copyOf(documents.findAll(Comment.class).collectList().block()))
                  .hasSize(2)
                  .allSatisfy(comment -> assertThat(comment.id()).hasSize(26));
            });
  }
}
