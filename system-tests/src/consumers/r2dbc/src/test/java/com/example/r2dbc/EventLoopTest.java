package com.example.r2dbc;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.idgen.IdUnavailableException;
import dev.idgen.annotation.RangeId;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.lease.LeaseStore;
import dev.idgen.range.RangeStore;
import dev.idgen.servers.Cable;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.store.jdbc.JdbcStores;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.data.annotation.Id;
import org.springframework.data.mongodb.core.ReactiveMongoTemplate;
import org.springframework.data.r2dbc.core.R2dbcEntityTemplate;
import org.springframework.data.relational.RelationalManagedTypes;
import reactor.blockhound.BlockHound;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Saves from an event loop, under BlockHound, while the lease and range stores do not answer. */
class EventLoopTest {
  private final List<Throwable> blockingCalls = new CopyOnWriteArrayList<>();

  record Leased(@Id @SnowflakeId Long id) {}

  record Ranged(@Id @RangeId("ranged") Long id) {}

  /** Knows no entity at startup, so that the first save has to create the generator. */
  @EnableAutoConfiguration
  static class App {
    @Bean
    RelationalManagedTypes noEntities() {
      return RelationalManagedTypes.empty();
    }
  }

  @Test
  void noEventLoopWaitsForAGeneratorALeaseOrARange() throws Exception {
    BlockHound.builder()
        .loadIntegrations()
        .blockingMethodCallback(method -> recordIfInIdgen(new Throwable(method.toString())))
        .install();
    try (Cable stores = new Cable(Integer.getInteger("test.postgres.port"));
        ConfigurableApplicationContext app = start(stores)) {
      R2dbcEntityTemplate rows = app.getBean(R2dbcEntityTemplate.class);
      ReactiveMongoTemplate documents = app.getBean(ReactiveMongoTemplate.class);
      rows.getDatabaseClient()
          .sql("CREATE TABLE IF NOT EXISTS leased (id bigint PRIMARY KEY)")
          .then()
          .block();
      Supplier<List<CompletableFuture<?>>> saveLeased =
          () ->
              List.of(
                  onEventLoop(() -> rows.insert(new Leased(null))),
                  onEventLoop(() -> documents.save(new Leased(null))));

      assertThat(app.getBeanFactory().containsSingleton("idgenSnowflakeGenerator")).isFalse();
      stores.cut();
      List<CompletableFuture<?>> duringCreation = saveLeased.get();
      await()
          .atMost(Duration.ofSeconds(60))
          .until(() -> app.getBeanFactory().isCurrentlyInCreation("idgenSnowflakeGenerator"));
      stores.mend();
      assertThat(duringCreation)
          .allSatisfy(save -> assertThat(save).succeedsWithin(Duration.ofSeconds(60)));

      SnowflakeGenerator ids = app.getBean(SnowflakeGenerator.class);
      stores.cut();
      List<CompletableFuture<?>> withoutRange =
          List.of(
              onEventLoop(() -> rows.insert(new Ranged(null))),
              onEventLoop(() -> documents.save(new Ranged(null))));
      await().atMost(Duration.ofSeconds(60)).until(() -> ids.status().error() != null);
      saveLeased.get().forEach(EventLoopTest::assertUnavailable);
      withoutRange.forEach(EventLoopTest::assertUnavailable);
      assertThat(blockingCalls).isEmpty();

      assertUnavailable(onEventLoop(() -> Mono.just(ids.nextId())));
      assertThat(blockingCalls).as("a direct call, which BlockHound must notice").isNotEmpty();
      stores.mend();
    }
  }

  private static ConfigurableApplicationContext start(Cable stores) {
    PGSimpleDataSource database = new PGSimpleDataSource();
    database.setUrl("jdbc:postgresql://127.0.0.1:" + stores.port + "/postgres?user=postgres");
    return new SpringApplicationBuilder(App.class)
        .properties(
            "idgen.lease.duration=3s",
            "idgen.lease.namespace=loop",
            "spring.data.r2dbc.repositories.enabled=false",
            "spring.data.mongodb.repositories.type=none")
        .initializers(
            (GenericApplicationContext context) -> {
              context.registerBean(LeaseStore.class, () -> JdbcStores.leases(database, "loop"));
              context.registerBean(RangeStore.class, () -> JdbcStores.ranges(database));
            })
        .run();
  }

  private void recordIfInIdgen(Throwable call) {
    if (Stream.of(call.getStackTrace()).anyMatch(at -> at.getClassName().startsWith("dev.idgen"))) {
      blockingCalls.add(call);
    }
  }

  private static <T> CompletableFuture<T> onEventLoop(Supplier<Mono<T>> work) {
    return Mono.defer(work).subscribeOn(Schedulers.parallel()).toFuture();
  }

  private static void assertUnavailable(CompletableFuture<?> save) {
    assertThatThrownBy(() -> save.get(60, SECONDS))
        .hasCauseInstanceOf(IdUnavailableException.class);
  }
}
