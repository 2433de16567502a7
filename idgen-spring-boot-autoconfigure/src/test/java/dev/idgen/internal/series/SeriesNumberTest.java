package dev.idgen.internal.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.PublicId;
import dev.idgen.annotation.SeriesNumber;
import dev.idgen.publicid.PublicIds;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Column;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.OneToOne;
import jakarta.persistence.Version;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Date;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.annotations.CreationTimestamp;
import org.hibernate.annotations.Immutable;
import org.hibernate.annotations.NaturalId;
import org.hibernate.annotations.TenantId;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SeriesNumberTest {
  private static final List<String> SERIES =
      List.of(
          "scoped.pattern={scope}/{n}",
          "plain.pattern=P{n}",
          "yearly.pattern={yyyy}{MM}-{n}",
          "yearly.reset=yearly",
          "yearly.zone=Europe/Berlin");

  @MappedSuperclass
  static class Row {
    @Id @GeneratedValue UUID id;
  }

  @Entity(name = "invoice")
  static class Invoice extends Row {
    @Version Long version;
    String tenant;

    @Size(max = 10)
    String note;

    @OneToOne(cascade = CascadeType.PERSIST)
    Invoice correction;

    @NotNull
    @Column(nullable = false, unique = true)
    @SeriesNumber(value = "scoped", scope = "tenant")
    String number;
  }

  @Entity(name = "counted")
  static class ByIdentity {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;

    String tenant = "identity";

    @NotNull
    @Column(nullable = false)
    @SeriesNumber(value = "scoped", scope = "tenant")
    String number;
  }

  @Entity(name = "dated")
  @Immutable
  static class Dated extends Row {
    Instant issued;

    @NaturalId
    @SeriesNumber(value = "yearly", date = "issued")
    String number;
  }

  enum Channel {
    RETAIL
  }

  @IdWrapper
  record BranchId(long value) {}

  @Entity(name = "shop")
  static class Shop {
    @Id Long id = 7L;
  }

  @Entity(name = "scopes")
  static class Scopes extends Row {
    @ManyToOne(fetch = FetchType.LAZY)
    Shop shop;

    Channel channel = Channel.RETAIL;
    UUID account = new UUID(1, 2);
    int till = 3;
    BranchId branch = new BranchId(4);

    @PublicId("own")
    String owner;

    @SeriesNumber(value = "scoped", scope = "branch")
    String byBranch;

    @SeriesNumber(value = "plain", scope = "owner")
    String byOwner;

    @SeriesNumber(value = "scoped", scope = "shop")
    String byShop;

    @SeriesNumber(value = "scoped", scope = "channel")
    String byChannel;

    @SeriesNumber(value = "scoped", scope = "account")
    String byAccount;

    @SeriesNumber(value = "scoped", scope = "till")
    String byTill;
  }

  @AutoClose
  private static final SeriesApp APP =
      new SeriesApp(
          SeriesApp.h2(),
          SERIES,
          Invoice.class,
          ByIdentity.class,
          Assigned.class,
          Dated.class,
          Shop.class,
          Scopes.class);

  @Test
  void numbersAreTakenAtTheFlushInTheOrderOfPersistAndSurviveAChangeBeforeIt() {
    Invoice first = invoice("late");
    Invoice second = invoice("other");
    APP.inTransaction(
        entities -> {
          entities.persist(first);
          entities.persist(second);
          entities.createQuery("from shop").getResultList();
          assertThat(first.number).isNull();
          first.note = "changed";
          second.tenant = "late";
          second.correction = invoice("late");
        });

    assertThat(List.of(first.number, second.number, second.correction.number))
        .containsExactly("late/1", "late/2", "late/3");
    assertThat(stored("late")).containsExactly("late/1", "late/2", "late/3");
  }

  @Test
  void anEntityThatIsSavedAgainOrMergedGetsNoSecondNumber() {
    Invoice invoice = APP.jpa().execute(status -> APP.entities.merge(invoice("again")));
    invoice.note = "changed";
    Invoice merged = APP.jpa().execute(status -> APP.entities.merge(invoice));
    merged.number = null;
    APP.inTransaction(entities -> entities.merge(merged));

    assertThat(stored("again")).containsExactly("again/1");
    assertThat(APP.series("scoped").in("again").peek()).isEqualTo("again/2");
  }

  @Test
  void anEntityThatIsRemovedBeforeTheFlushLeavesNoGap() {
    List<Invoice> three = Stream.generate(() -> invoice("removed")).limit(3).toList();
    APP.inTransaction(
        entities -> {
          three.forEach(entities::persist);
          entities.remove(three.get(0));
          entities.remove(three.get(2));
        });

    assertThat(three).extracting(each -> each.number).containsExactly(null, "removed/1", null);
    assertThat(APP.saved(invoice("removed")).number).isEqualTo("removed/2");
  }

  @Test
  void anImportedNumberIsKeptAndAnEmptyOneIsFilled() {
    Invoice imported = invoice("kept");
    imported.number = "OLD-17";
    Invoice fromAForm = invoice("kept");
    fromAForm.number = "";
    APP.saved(imported);
    APP.saved(fromAForm);

    assertThat(stored("kept")).containsExactly("OLD-17", "kept/1");
  }

  @Test
  void anEntityWithAnIdentityKeyIsNumberedAsItIsPersisted() {
    APP.jpa()
        .executeWithoutResult(
            status -> {
              assertThat(APP.saved(new ByIdentity()).number).isEqualTo("identity/1");
              status.setRollbackOnly();
            });
    APP.saved(new ByIdentity());

    assertThat(APP.sql.queryForList("SELECT number FROM counted", String.class))
        .containsExactly("identity/1");
  }

  @Entity(name = "assigned")
  static class Assigned {
    @Id UUID id = UUID.randomUUID();
    String tenant;

    @Column(unique = true)
    @SeriesNumber(value = "scoped", scope = "tenant")
    String number;
  }

  @Test
  void aRollbackTakesTheNumberFromTheEntityInEitherKindOfSession() {
    Assigned row = new Assigned();
    row.tenant = "retried";
    APP.jpa()
        .executeWithoutResult(
            status -> {
              APP.saved(row);
              APP.entities.flush();
              assertThat(row.number).isEqualTo("retried/1");
              status.setRollbackOnly();
            });
    assertThat(row.number).isNull();
    try (var stateless = sessions(APP).openStatelessSession()) {
      stateless.beginTransaction();
      stateless.insert(row);
      assertThat(row.number).isEqualTo("retried/1");
      stateless.getTransaction().rollback();
    }

    assertThat(row.number).isNull();
    assertThat(APP.saved(row).number).isEqualTo("retried/1");
    assertThat(APP.series("scoped").in("retried").peek()).isEqualTo("retried/2");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anEntityThatIsSavedAgainAfterALostConnectionGetsANewNumber(boolean commit) {
    Assigned row = new Assigned();
    Assigned other = new Assigned();
    row.tenant = other.tenant = "lost " + commit;
    assertThatThrownBy(
        () ->
            APP.inTransaction(
                entities -> {
                  entities.persist(row);
                  entities.flush();
                  entities.unwrap(Session.class).doWork(SeriesNumberTest::lose);
                  if (!commit) {
                    throw new IllegalStateException("Rolls back");
                  }
                }));

    assertThat(APP.saved(other).number).endsWith("/1");
    assertThat(APP.saved(row).number).endsWith("/2");
  }

  @Test
  void beanValidationRunsAndItsRefusalLeavesNoGap() {
    Invoice invalid = invoice("valid");
    invalid.note = "far too long";

    assertThatThrownBy(() -> APP.saved(invalid)).hasStackTraceContaining("propertyPath=note");
    assertThat(APP.saved(invoice("valid")).number).isEqualTo("valid/1");
  }

  @Test
  void oneDateInTheSeriesZoneDecidesTheLabelAndThePeriod() {
    assertThat(APP.saved(dated("2019-12-31T22:59:59Z")).number).isEqualTo("201912-1");
    assertThat(APP.saved(dated("2019-12-31T23:00:00Z")).number).isEqualTo("202001-1");
    List<Dated> lastYears = List.of(dated("2019-11-30T12:00:00Z"), dated("2019-10-01T12:00:00Z"));
    APP.inTransaction(entities -> lastYears.forEach(entities::persist));

    assertThat(lastYears).extracting(each -> each.number).containsExactly("201911-2", "201910-3");
    assertThat(APP.series("yearly").on(LocalDate.of(2019, 1, 1)).peek()).isEqualTo("201901-4");
    assertThat(APP.saved(new Dated()).number).matches("20[2-9]\\d{3}-1");
  }

  @Test
  void aScopeIsTheValueOfItsColumnOrTheNameOfAnEnum() {
    APP.saved(new Shop());
    Scopes row = new Scopes();
    row.owner = APP.context.getBean(PublicIds.class).encode("own", 5);
    APP.inTransaction(
        entities -> {
          row.shop = entities.getReference(Shop.class, 7L);
          entities.persist(row);
        });

    assertThat(
            List.of(
                row.byShop, row.byChannel, row.byAccount, row.byTill, row.byBranch, row.byOwner))
        .containsExactly("7/1", "RETAIL/1", row.account + "/1", "3/1", "4/1", "P1");
    String oldText = PublicIds.withKeys(List.of(SeriesApp.OLD_KEY)).encode("own", 5);
    assertThat(Stream.of(row.owner, oldText, "own_" + "0".repeat(22)))
        .map(scope -> APP.series("plain").in(scope).peek())
        .containsExactly("P2", "P2", "P1");
    assertThatThrownBy(() -> APP.series("scoped").in(row.owner)).hasMessageContaining("hidden");
    assertThatThrownBy(() -> APP.saved(invoice(null))).hasStackTraceContaining("'tenant' is null");
  }

  @Entity(name = "tenanted")
  static class Tenanted extends Row {
    @TenantId String tenant;

    @SeriesNumber(value = "scoped", scope = "tenant")
    String number;
  }

  @Entity(name = "simple")
  static class Simple extends Row {
    @SeriesNumber("plain")
    String number;
  }

  @Test
  void theScopeMayBeHibernatesTenantAndTheSessionMayBeStateless() {
    try (SeriesApp app = new SeriesApp(SeriesApp.h2(), SERIES, Tenanted.class, Simple.class);
        var session = sessions(app).withOptions().tenantIdentifier((Object) "acme").openSession();
        var stateless =
            sessions(app)
                .withStatelessOptions()
                .tenantIdentifier((Object) "acme")
                .openStatelessSession()) {
      Tenanted row = new Tenanted();
      session.beginTransaction();
      session.persist(row);
      session.getTransaction().commit();
      Simple simple = new Simple();
      stateless.beginTransaction();
      stateless.insert(simple);
      stateless.getTransaction().commit();

      assertThat(List.of(row.number, simple.number)).containsExactly("acme/1", "P1");
      assertThat(app.sql.queryForObject("SELECT number FROM simple", String.class)).isEqualTo("P1");
    }
  }

  @Entity
  static class OnTheKey {
    @Id
    @SeriesNumber("plain")
    String number;
  }

  @Entity
  static class OnALong extends Row {
    @SeriesNumber("plain")
    Long number;
  }

  @Entity
  static class OnAGetter extends Row {
    String number;

    @SeriesNumber("plain")
    String getNumber() {
      return number;
    }
  }

  @Embeddable
  static class Head {
    @SeriesNumber("plain")
    String number;
  }

  @Entity
  static class InAnEmbeddable extends Row {
    @Embedded Head head;
  }

  @Entity
  static class NoSuchSeries extends Row {
    @SeriesNumber("plian")
    String number;
  }

  @Entity
  static class NoSuchScope extends Row {
    @SeriesNumber(value = "plain", scope = "tenant")
    String number;
  }

  @Entity
  static class NoScope extends Row {
    @SeriesNumber("scoped")
    String number;
  }

  @Entity
  static class OldDate extends Row {
    Date issued;

    @SeriesNumber(value = "yearly", date = "issued")
    String number;
  }

  @Entity
  static class LateDate extends Row {
    @CreationTimestamp Instant issued;

    @SeriesNumber(value = "yearly", date = "issued")
    String number;
  }

  @Entity
  static class PrintedPublicId extends Row {
    @PublicId("own")
    String owner;

    @SeriesNumber(value = "scoped", scope = "owner")
    String number;
  }

  static Stream<Arguments> misuses() {
    return Stream.of(
        Arguments.of(OnTheKey.class, "other than the key"),
        Arguments.of(OnALong.class, "Make it a String"),
        Arguments.of(OnAGetter.class, "on the field if @Id is on a field"),
        Arguments.of(InAnEmbeddable.class, "Move the attribute to the entity"),
        Arguments.of(NoSuchSeries.class, "The series are [plain, scoped, yearly]"),
        Arguments.of(NoSuchScope.class, "the scope 'tenant', which is no attribute"),
        Arguments.of(NoScope.class, "Name the attribute in 'scope'"),
        Arguments.of(PrintedPublicId.class, "Remove {scope} from the pattern"),
        Arguments.of(OldDate.class, "Use a LocalDate"),
        Arguments.of(LateDate.class, "Leave out 'date'"));
  }

  @ParameterizedTest
  @MethodSource("misuses")
  void whereTheAnnotationCannotWorkStartupFailsWithTheRemedy(Class<?> entity, String remedy) {
    assertThatThrownBy(() -> new SeriesApp(SeriesApp.h2(), SERIES, entity).close())
        .rootCause()
        .hasMessageContaining(remedy);
  }

  private static void lose(Connection pooled) throws SQLException {
    Connection physical = pooled.unwrap(Connection.class);
    APP.pool.evictConnection(pooled);
    await().until(physical::isClosed);
  }

  private static SessionFactory sessions(SeriesApp app) {
    return app.unit.unwrap(SessionFactory.class);
  }

  private static Invoice invoice(String tenant) {
    Invoice invoice = new Invoice();
    invoice.tenant = tenant;
    return invoice;
  }

  private static Dated dated(String issued) {
    Dated dated = new Dated();
    dated.issued = Instant.parse(issued);
    return dated;
  }

  private static List<String> stored(String tenant) {
    return APP.sql.queryForList(
        "SELECT number FROM invoice WHERE tenant = ? ORDER BY number", String.class, tenant);
  }
}
