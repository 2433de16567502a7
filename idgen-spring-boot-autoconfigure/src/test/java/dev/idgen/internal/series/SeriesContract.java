package dev.idgen.internal.series;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.springframework.transaction.TransactionDefinition.ISOLATION_SERIALIZABLE;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_NESTED;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_REQUIRES_NEW;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdUnavailableException;
import dev.idgen.annotation.SeriesNumber;
import dev.idgen.series.Series;
import dev.idgen.series.SeriesCatalog;
import dev.idgen.series.SeriesDefinition;
import dev.idgen.series.SeriesDefinition.Reset;
import dev.idgen.store.jdbc.JdbcSeries;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.springframework.dao.CannotAcquireLockException;
import org.springframework.dao.TransientDataAccessException;
import org.springframework.transaction.support.TransactionTemplate;

/** What series do in every database. Each test has a scope of its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SeriesContract {
  @Entity(name = "bill")
  static class Bill {
    @Id @GeneratedValue UUID id;
    String tenant;

    @SeriesNumber(value = "plain", scope = "tenant")
    String number;
  }

  @Entity(name = "receipt")
  static class Receipt {
    @Id @GeneratedValue UUID id;
    String tenant;

    @SeriesNumber(value = "brief", scope = "tenant")
    String number;
  }

  @Entity(name = "refund")
  static class Refund {
    @Id @GeneratedValue UUID id;
    String tenant;

    @SeriesNumber(value = "other", scope = "tenant")
    String number;
  }

  private final ExecutorService threads = Executors.newCachedThreadPool();
  @AutoClose SeriesApp app;
  String scope;
  Series plain;

  abstract String start();

  @BeforeAll
  void open() throws SQLException {
    app =
        new SeriesApp(
            start(),
            List.of(
                "plain.pattern={n}",
                "other.pattern={n}",
                "brief.pattern={n}",
                "brief.lock-timeout=1",
                "loose.pattern={n}",
                "loose.gapless=false",
                "codes.pattern={code:4}"),
            Bill.class,
            Receipt.class,
            Refund.class);
    fillThePool(SeriesApp.POOL_SIZE);
  }

  /** HikariCP can stop one short when many threads make it grow at once, and none lets go. */
  private void fillThePool(int connections) throws SQLException {
    if (connections > 0) {
      try (Connection unused = app.pool.getConnection()) {
        fillThePool(connections - 1);
      }
    }
  }

  @AfterAll
  void close() {
    threads.shutdownNow();
  }

  @BeforeEach
  void newScope() {
    scope = UUID.randomUUID().toString();
    plain = app.series("plain").in(scope);
  }

  @Test
  void twentyRaceForTheFirstRowAndTheWinnerRollsBack() {
    AtomicInteger calling = new AtomicInteger();
    List<Future<String>> others = new ArrayList<>();
    app.jdbc()
        .executeWithoutResult(
            status -> {
              assertThat(plain.next()).isEqualTo("1");
              for (int i = 0; i < 19; i++) {
                others.add(threads.submit(() -> app.jdbc().execute(each -> count(calling))));
              }
              await().atMost(60, SECONDS).until(() -> calling.get() == 19 && areWaiting(19));
              status.setRollbackOnly();
            });

    assertThat(others.stream().map(SeriesContract::join))
        .containsExactlyInAnyOrderElementsOf(oneTo(19));
  }

  private String count(AtomicInteger calling) {
    calling.incrementAndGet();
    return plain.next();
  }

  /** Returns whether that many sessions wait for a lock, as far as the database can tell. */
  boolean areWaiting(int sessions) {
    return true;
  }

  @Test
  void entitiesOfTwoSeriesPersistedInOppositeOrderDoNotDeadlock() {
    CyclicBarrier together = new CyclicBarrier(2);
    for (int round = 0; round < 20; round++) {
      race(2, thread -> app.jpa().execute(status -> persistBoth(thread, together, false)));
    }

    assertThat(numbersIn("bill")).containsExactlyInAnyOrderElementsOf(oneTo(40));
    assertThat(numbersIn("refund")).containsExactlyInAnyOrderElementsOf(oneTo(40));
  }

  @Test
  void aDeadlockAcrossFlushesIsRetryableAndLeavesNoGap() {
    app.jpa().execute(status -> persistBoth(0, new CyclicBarrier(1), false));
    CyclicBarrier together = new CyclicBarrier(2);
    AtomicInteger attempts = new AtomicInteger();
    race(
        2,
        thread ->
            retrying(
                app.jpa(),
                () ->
                    persistBoth(
                        thread,
                        attempts.incrementAndGet() <= 2 ? together : new CyclicBarrier(1),
                        true)));

    assertThat(attempts).hasValueGreaterThan(2);
    assertThat(numbersIn("bill")).containsExactlyInAnyOrderElementsOf(oneTo(3));
    assertThat(numbersIn("refund")).containsExactlyInAnyOrderElementsOf(oneTo(3));
  }

  private boolean persistBoth(int thread, CyclicBarrier together, boolean flushBetween) {
    Refund refund = new Refund();
    refund.tenant = scope;
    List<Object> both = List.of(bill(), refund);
    app.entities.persist(both.get(thread));
    if (flushBetween) {
      app.entities.flush();
    }
    app.entities.persist(both.get(1 - thread));
    meet(together);
    return true;
  }

  @Test
  @Timeout(40) // InnoDB's own lock timeout, 50 s, gives the same error.
  void whileOneTransactionHoldsTheCounterTheOthersFailWithTheSeriesName() {
    Series brief = app.series("brief").in(scope);
    Receipt receipt = new Receipt();
    receipt.tenant = scope;
    TransactionTemplate inner = app.jdbc();
    inner.setPropagationBehavior(PROPAGATION_REQUIRES_NEW);
    assertThat(app.take(brief)).isEqualTo("1");
    app.jdbc()
        .executeWithoutResult(
            status -> {
              assertThat(brief.next()).isEqualTo("2");
              Future<?> other = threads.submit(() -> assertTimesOut(() -> app.saved(receipt)));
              assertTimesOut(() -> inner.execute(each -> brief.next()));
              join(other);
              assertThat(join(threads.submit(brief::peek))).isEqualTo("2");
            });

    assertThat(app.take(brief)).isEqualTo("3");
  }

  private static void assertTimesOut(Callable<?> call) {
    assertThatThrownBy(call::call)
        .isInstanceOf(CannotAcquireLockException.class)
        .hasMessageContainingAll("series 'brief'", "lock timeout is 1 s", "REQUIRES_NEW");
  }

  @Test
  void aRollbackToASavepointReturnsItsNumbers() {
    TransactionTemplate nested = app.jdbc();
    nested.setPropagationBehavior(PROPAGATION_NESTED);
    app.jdbc()
        .executeWithoutResult(
            outer -> {
              for (String expected : oneTo(2)) {
                nested.executeWithoutResult(
                    inner -> {
                      plain.next(3);
                      inner.setRollbackOnly();
                    });
                assertThat(plain.next()).isEqualTo(expected);
              }
            });

    assertThat(plain.peek()).isEqualTo("3");
  }

  @Test
  void aGaplessNumberNeedsATransactionThatWrites() throws Exception {
    TransactionTemplate readOnly = app.jpa();
    readOnly.setReadOnly(true);

    assertThatThrownBy(plain::next).hasMessageContainingAll("'plain'", "no transaction");
    assertThatThrownBy(() -> readOnly.execute(status -> plain.next()))
        .hasMessageContainingAll("'plain'", "read-only transaction");
    try (Connection connection = app.pool.getConnection()) {
      assertThatThrownBy(plain.using(connection)::next).hasMessageContaining("auto-commit");
    }
    assertThat(readOnly.<String>execute(status -> plain.peek())).isEqualTo("1");
  }

  @Test
  void aSerializationFailureIsOneThatSpringRetries() {
    TransactionTemplate serializable = app.jpa();
    serializable.setIsolationLevel(ISOLATION_SERIALIZABLE);
    List<Runnable> ways = List.of(plain::next, () -> app.entities.persist(bill()));
    for (Runnable way : ways) {
      AtomicInteger attempts = new AtomicInteger();
      retrying(
          serializable,
          () -> {
            app.sql.queryForList("SELECT * FROM idgen_series");
            if (attempts.incrementAndGet() == 1) {
              join(threads.submit(() -> app.take(plain)));
            }
            way.run();
            return true;
          });
      assertThat(attempts).hasValue(serializesBySnapshot() ? 2 : 1);
    }

    assertThat(plain.peek()).isEqualTo("5");
  }

  @Test
  void atTheDefaultIsolationLevelAnEarlierReadCausesNoConflict() {
    for (String expected : List.of("2", "4")) {
      app.inTransaction(
          entities -> {
            numbersIn("bill");
            join(threads.submit(() -> app.take(plain)));
            assertThat(plain.next()).isEqualTo(expected);
          });
    }
  }

  boolean serializesBySnapshot() {
    return true;
  }

  @Test
  void aScopeIsAnyTextComparedExactly() {
    List<String> scopes =
        List.of(
            "", "a", "A", "a ", "ä", "a\u0308", "a\0", "'; --", "😀".repeat(255), "😁".repeat(255));

    assertThat(scopes).allSatisfy(each -> assertThat(app.take(plain.in(each))).isEqualTo("1"));
    assertThat(scopes).allSatisfy(each -> assertThat(app.take(plain.in(each))).isEqualTo("2"));
    assertThatThrownBy(() -> plain.in("x".repeat(256))).hasMessageContaining("the limit is 255");
    assertThatThrownBy(() -> plain.in("😀".substring(1))).hasMessageContaining("surrogate");
  }

  @Test
  void startAtRaisesACounterAndNeverLowersIt() {
    plain.startAt(4711);
    assertThat(app.jdbc().<List<String>>execute(status -> plain.next(3)))
        .containsExactly("4711", "4712", "4713");
    plain.startAt(4711);
    app.jdbc()
        .executeWithoutResult(
            status -> {
              assertThat(plain.next()).isEqualTo("4714");
              plain.startAt(9000);
              assertThat(plain.peek()).isEqualTo("9000");
              status.setRollbackOnly();
            });

    assertThat(app.take(plain)).isEqualTo("4714");
  }

  @Test
  void aCodeFailsWhenExhaustedAndABatchThatDoesNotFitTakesNothing() {
    Series codes = app.series("codes").in(scope);
    codes.startAt(32 * 32 * 32 * 32 - 1);
    String next = codes.peek();
    app.jdbc()
        .executeWithoutResult(
            status -> {
              assertThatThrownBy(() -> codes.next(3)).hasMessageContaining("is exhausted");
              assertThat(codes.next(2)).startsWith(next).doesNotHaveDuplicates();
            });

    assertThatThrownBy(() -> app.take(codes))
        .isInstanceOf(IdUnavailableException.class)
        .hasMessageContainingAll("'codes' is exhausted", "1048576", "Widen");
  }

  @Test
  void aSeriesThatIsNotGaplessHoldsNoLockAndNeedsNoRoomInThePool() {
    Series loose = app.series("loose").in(scope);
    CyclicBarrier all = new CyclicBarrier(SeriesApp.POOL_SIZE);
    List<String> numbers =
        race(
            SeriesApp.POOL_SIZE,
            thread ->
                app.jdbc()
                    .execute(
                        status -> {
                          status.setRollbackOnly();
                          meet(all);
                          String number = loose.next();
                          meet(all);
                          return number;
                        }));

    assertThat(numbers).containsExactlyInAnyOrderElementsOf(oneTo(SeriesApp.POOL_SIZE));
    assertThat(loose.next()).isEqualTo("21");
  }

  @Test
  void twoInstancesCountOneTwoThreeFourHoweverTheySpellTheName() {
    SeriesDefinition one = SeriesDefinition.of("help-desk", "{n}").withGapless(false);
    SeriesDefinition other = SeriesDefinition.of("helpDesk", "{n}").withGapless(false);

    assertThat(Stream.of(one, other, one, other).map(this::nextOf)).isEqualTo(oneTo(4));
  }

  @Test
  void aChangeThatCouldRepeatNumbersIsRefusedAndASafeOneContinues() {
    SeriesDefinition first = dated("№{yyyy}-{n:2}");
    assertThat(nextOf(first)).isEqualTo("№2026-01");
    assertThat(nextOf(dated("№{yyyy}-{n:4}"))).isEqualTo("№2026-0002");
    assertThat(nextOf(dated("RE{yyyy}-{n}").withReset(Reset.NEVER))).isEqualTo("RE2026-1");

    assertThatThrownBy(() -> nextOf(first.withReset(Reset.NEVER)))
        .isInstanceOf(IdConfigurationException.class)
        .hasMessageContainingAll("'changing' has run with", "'yearly'", "'never'", "Restore");
    assertThat(nextOf(first)).isEqualTo("№2026-03");
  }

  @Test
  void processesThatStartTogetherAgreeOnOneKeyAndEachCounterHasItsOwnCodes() {
    SeriesDefinition fresh = SeriesDefinition.of("fresh", "{code:12}");
    List<List<String>> seen =
        race(
            4,
            thread -> {
              try (SeriesCatalog catalog = JdbcSeries.in(app.pool).add(fresh).open()) {
                Series codes = catalog.named("fresh");
                return List.of(codes.peek(), codes.in(scope).peek());
              }
            });

    assertThat(seen).containsOnly(seen.get(0));
    assertThat(seen.get(0)).doesNotHaveDuplicates();
  }

  private static SeriesDefinition dated(String pattern) {
    return SeriesDefinition.of("changing", pattern).withZone(ZoneOffset.UTC).withGapless(false);
  }

  private String nextOf(SeriesDefinition definition) {
    try (SeriesCatalog catalog = JdbcSeries.in(app.pool).add(definition).open()) {
      return catalog.named(definition.name()).on(LocalDate.of(2026, 12, 29)).next();
    }
  }

  private Bill bill() {
    Bill bill = new Bill();
    bill.tenant = scope;
    return bill;
  }

  private List<String> numbersIn(String table) {
    return app.sql.queryForList(
        "SELECT number FROM " + table + " WHERE tenant = ?", String.class, scope);
  }

  static List<String> oneTo(int last) {
    return IntStream.rangeClosed(1, last).mapToObj(Integer::toString).toList();
  }

  /** Retries what Spring's retry support takes for transient, and nothing else. */
  private static <T> T retrying(TransactionTemplate transaction, Supplier<T> work) {
    for (int attempt = 1; ; attempt++) {
      try {
        return transaction.execute(status -> work.get());
      } catch (TransientDataAccessException e) {
        assertThat(attempt).as("%s", e).isLessThan(5);
      }
    }
  }

  private <T> List<T> race(int count, IntFunction<T> work) {
    List<Future<T>> started =
        IntStream.range(0, count).mapToObj(i -> threads.submit(() -> work.apply(i))).toList();
    return started.stream().map(SeriesContract::join).toList();
  }

  private static void meet(CyclicBarrier others) {
    try {
      others.await(60, SECONDS);
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }

  private static <T> T join(Future<T> future) {
    try {
      return future.get(60, SECONDS);
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }
}
