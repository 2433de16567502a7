package dev.idgen.internal.persistence.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_NESTED;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_NEVER;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_NOT_SUPPORTED;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_REQUIRED;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_REQUIRES_NEW;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_SUPPORTS;

import dev.idgen.annotation.SnowflakeId;
import dev.idgen.internal.persistence.data.SpringDataTest.Basket;
import dev.idgen.internal.persistence.data.SpringDataTest.Counter;
import dev.idgen.internal.persistence.data.SpringDataTest.Line;
import dev.idgen.servers.Postgres;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;
import org.springframework.data.jdbc.core.JdbcAggregateTemplate;
import org.springframework.data.relational.core.mapping.Table;
import org.springframework.data.repository.ListCrudRepository;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Saving again after a rollback, in Spring Data JDBC. */
class JdbcRollbackTest {
  @AutoClose private static Postgres postgres;
  @TempDir Path directory;
  private Pages pages;
  private JdbcAggregateTemplate rows;
  private PlatformTransactionManager transactions;

  @Table("page")
  static class Page {
    @Id @SnowflakeId Long id;
    String slug;

    Page(String slug) {
      this.slug = slug;
    }
  }

  @Table("page")
  record FixedPage(@Id @SnowflakeId Long id, String slug) {}

  @Table("page")
  static class VersionedPage {
    @Id @SnowflakeId Long id;
    @Version Long version;
  }

  interface Pages extends ListCrudRepository<Page, Long> {}

  @BeforeAll
  static void startServer() {
    postgres = Postgres.started();
    postgres.sql(
        "CREATE TABLE page (id bigint PRIMARY KEY, slug text UNIQUE, version bigint); CREATE TABLE"
            + " counter (id bigint PRIMARY KEY, name text); CREATE TABLE basket (id bigint PRIMARY"
            + " KEY, note text); CREATE TABLE line (id bigint PRIMARY KEY, item text, cart bigint"
            + " REFERENCES basket, cart_key int)");
  }

  /** Runs the steps on an empty table, which must then hold just these slugs. */
  private void expect(List<String> slugs, Runnable steps) {
    postgres.sql("TRUNCATE page");
    SpringDataTest.jdbcOn(postgres, directory)
        .run(
            context -> {
              pages = context.getBean(Pages.class);
              rows = context.getBean(JdbcAggregateTemplate.class);
              transactions = context.getBean(PlatformTransactionManager.class);
              steps.run();
              assertThat(pages.findAll())
                  .extracting(page -> page.slug)
                  .containsExactlyInAnyOrderElementsOf(slugs);
              assertThat(TransactionSynchronizationManager.getResourceMap()).isEmpty();
            });
  }

  private void commit(int propagation, Runnable work) {
    TransactionTemplate template = new TransactionTemplate(transactions);
    template.setPropagationBehavior(propagation);
    template.executeWithoutResult(status -> work.run());
  }

  private void rollBack(int propagation, Runnable work) {
    RuntimeException failure = new IllegalStateException("on purpose");
    assertThatThrownBy(
            () ->
                commit(
                    propagation,
                    () -> {
                      work.run();
                      throw failure;
                    }))
        .isSameAs(failure);
  }

  @Test
  void whatAFailedSaveFilledIsInsertedByTheNextAndAnOldRowKeepsItsKey() {
    expect(
        List.of("taken", "innocent", "renamed"),
        () -> {
          Page old = pages.save(new Page("taken"));
          Page clashing = new Page("taken");
          List<Page> all = List.of(old, new Page("innocent"), clashing);
          assertThatThrownBy(() -> pages.saveAll(all)).hasStackTraceContaining("duplicate key");
          clashing.slug = "renamed";
          pages.saveAll(all);
        });
  }

  @Test
  void aSaveAfterALostConnectionInserts() {
    Page page = new Page("retried");
    Runnable loseTheConnection =
        () -> {
          pages.save(page);
          postgres.sql(
              "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE state = 'idle in"
                  + " transaction'");
          pages.count();
        };
    expect(
        List.of("retried"),
        () -> {
          assertThatThrownBy(() -> commit(PROPAGATION_REQUIRED, loseTheConnection))
              .hasMessageContaining("rollback");
          pages.save(page);
        });
  }

  @Test
  void aSavepointUndoesOnlyTheKeysAfterIt() {
    Page outer = new Page("outer");
    Page nested = new Page("nested");
    expect(
        List.of("outer", "nested"),
        () ->
            commit(
                PROPAGATION_REQUIRED,
                () -> {
                  rollBack(PROPAGATION_NESTED, () -> pages.save(nested));
                  pages.save(outer);
                  rollBack(PROPAGATION_NESTED, () -> pages.save(nested));
                  pages.saveAll(List.of(outer, nested));
                }));
  }

  @Test
  void anInnerTransactionThatCommittedKeepsItsKeys() {
    List<Page> all = List.of(new Page("before"), new Page("inner"), new Page("after"));
    expect(
        List.of("before", "inner", "after"),
        () -> {
          rollBack(
              PROPAGATION_REQUIRED,
              () -> {
                pages.save(all.get(0));
                commit(PROPAGATION_REQUIRES_NEW, () -> pages.save(all.get(1)));
                pages.save(all.get(2));
              });
          pages.saveAll(all);
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {PROPAGATION_SUPPORTS, PROPAGATION_NOT_SUPPORTED, PROPAGATION_NEVER})
  void aRowThatWasWrittenInNoTransactionKeepsItsKey(int propagation) {
    Page page = new Page("written");
    expect(
        List.of("written"),
        () -> {
          rollBack(propagation, () -> rows.save(page));
          rows.save(page);
        });
  }

  static class TwoManagers {
    @Bean
    @Primary
    PlatformTransactionManager transactionManager(DataSource dataSource) {
      return new JdbcTransactionManager(dataSource);
    }

    @Bean
    PlatformTransactionManager otherDatabase() {
      return new JdbcTransactionManager(new DriverManagerDataSource("jdbc:h2:mem:"));
    }
  }

  @Test
  @ExtendWith(OutputCaptureExtension.class)
  void aRowKeepsItsKeyWhenAnotherDatabaseRollsBack(CapturedOutput output) {
    postgres.sql("TRUNCATE page");
    SpringDataTest.jdbcOn(postgres, directory)
        .withUserConfiguration(TwoManagers.class)
        .run(
            context -> {
              pages = context.getBean(Pages.class);
              rows = context.getBean(JdbcAggregateTemplate.class);
              transactions = context.getBean("otherDatabase", PlatformTransactionManager.class);
              Page alone = new Page("alone");
              Page within = new Page("within");

              rollBack(PROPAGATION_REQUIRED, () -> rows.save(alone));
              new TransactionTemplate(context.getBean(PlatformTransactionManager.class))
                  .executeWithoutResult(
                      status -> rollBack(PROPAGATION_REQUIRED, () -> pages.save(within)));

              assertThat(pages.findAll())
                  .extracting(page -> page.id)
                  .containsExactlyInAnyOrder(alone.id, within.id);
              assertThat(output.getAll()).containsOnlyOnce("keeps its generated key");
            });
  }

  @Test
  void aListenerToTheRollbackCanSaveAgain() {
    Page page = new Page("retried");
    TransactionSynchronization listener =
        new TransactionSynchronization() {
          @Override
          public void afterCompletion(int status) {
            commit(PROPAGATION_REQUIRES_NEW, () -> pages.save(page));
          }
        };
    expect(
        List.of("retried"),
        () -> {
          rollBack(
              PROPAGATION_REQUIRED,
              () -> {
                TransactionSynchronizationManager.registerSynchronization(listener);
                pages.save(page);
              });
          pages.save(page);
        });
  }

  @Test
  void aSaveDoesNotSortTheTransactionsOtherSynchronizations() {
    AtomicInteger sorts = new AtomicInteger();
    TransactionSynchronization other =
        new TransactionSynchronization() {
          @Override
          public int getOrder() {
            sorts.incrementAndGet();
            return 0;
          }
        };
    expect(
        List.of("a", "b"),
        () ->
            commit(
                PROPAGATION_REQUIRED,
                () -> {
                  TransactionSynchronizationManager.registerSynchronization(other);
                  pages.save(new Page("a"));
                  pages.save(new Page("b"));
                  assertThat(sorts).hasValue(0);
                }));
  }

  @Test
  void aMutableKeyIsUnsetInTheReturnedCopyTooAndAPrimitiveOneIsZero() {
    Basket[] basket = {new Basket(List.of(new Line(null, "tea")))};
    Counter counter = new Counter();
    expect(
        List.of(),
        () -> {
          rollBack(
              PROPAGATION_REQUIRED,
              () -> {
                basket[0] = rows.save(basket[0]);
                rows.save(counter);
              });

          assertThat(rows.findById(rows.save(basket[0]).id, Basket.class).lines).hasSize(1);
          assertThat(counter.id).isZero();
        });
  }

  @Test
  void aRecordIsSavedAgainFromTheOriginalAndAVersionedEntityByInsert() {
    FixedPage fixed = new FixedPage(null, "fixed");
    VersionedPage versioned = new VersionedPage();
    expect(
        Arrays.asList("fixed", null),
        () -> {
          rollBack(
              PROPAGATION_REQUIRED,
              () -> {
                rows.save(fixed);
                rows.save(versioned);
              });

          rows.save(fixed);
          assertThatThrownBy(() -> rows.save(versioned))
              .isInstanceOf(OptimisticLockingFailureException.class);
          rows.insert(versioned);
        });
  }
}
