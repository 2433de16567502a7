package dev.idgen.internal.persistence.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.RangeId;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.annotation.TypeId;
import dev.idgen.annotation.Ulid;
import dev.idgen.annotation.UuidV7;
import dev.idgen.autoconfigure.Contexts;
import dev.idgen.servers.Mongo;
import dev.idgen.servers.Postgres;
import java.nio.file.Path;
import java.security.Principal;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.UUID;
import javax.security.auth.x500.X500Principal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.boot.data.jdbc.autoconfigure.DataJdbcRepositoriesAutoConfiguration;
import org.springframework.boot.data.mongodb.autoconfigure.DataMongoAutoConfiguration;
import org.springframework.boot.data.mongodb.autoconfigure.DataMongoRepositoriesAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceTransactionManagerAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.JdbcTemplateAutoConfiguration;
import org.springframework.boot.mongodb.autoconfigure.MongoAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.ReadOnlyProperty;
import org.springframework.data.annotation.Transient;
import org.springframework.data.annotation.Version;
import org.springframework.data.jdbc.core.JdbcAggregateTemplate;
import org.springframework.data.jdbc.core.mapping.AggregateReference;
import org.springframework.data.jdbc.repository.config.EnableJdbcRepositories;
import org.springframework.data.mongodb.core.MongoTemplate;
import org.springframework.data.mongodb.core.mapping.Document;
import org.springframework.data.mongodb.repository.config.EnableMongoRepositories;
import org.springframework.data.relational.core.mapping.MappedCollection;
import org.springframework.data.relational.core.mapping.Table;
import org.springframework.data.repository.ListCrudRepository;

class SpringDataTest {
  @TempDir Path directory;

  record Line(@Id @SnowflakeId Long id, String item) {}

  @Table("cart")
  record Cart(@Id @SnowflakeId Long id, @UuidV7 UUID reference, List<Line> lines) {}

  @Table("counter")
  static class Counter {
    @Id
    @RangeId(value = "counters", startAt = 500)
    long id;

    String name = "n";
  }

  @Document
  record Note(
      @Id @SnowflakeId Long id,
      @TypeId("note") String reference,
      Map<String, Line> lines,
      @Version Long version) {}

  @Document
  static class Draft {
    @Id @Ulid String id;
  }

  @Document
  static class Folder {
    @Id @Ulid String id;
    Folder next;
    Principal owner;
    List<Sheet> sheets = new ArrayList<>();
    SortedSet<Line> byItem = new TreeSet<>(Comparator.comparing(Line::item));
    EnumMap<DayOfWeek, Line> byDay = new EnumMap<>(DayOfWeek.class);
    Set<Label> labels = new HashSet<>(Set.of(new Label()));
    Line[] array = {new Line(null, "tea")};
    List<List<Line>> grid = List.of(List.of(new Line(null, "tea")));
    Iterable<Line> any = List.of(new Line(null, "jam"));
  }

  static class Label {
    @Id @Ulid String id;

    @Override
    public boolean equals(Object other) {
      return other instanceof Label label && Objects.equals(id, label.id);
    }

    @Override
    public int hashCode() {
      return Objects.hashCode(id);
    }
  }

  static class Tagged {
    @Id @Ulid final String id;
    final List<String> tags = new ArrayList<>();

    Tagged(String id) {
      this.id = id;
    }
  }

  static class Sheet {
    @ReadOnlyProperty Folder folder;
    @ReadOnlyProperty Line seen = new Line(null, "not saved");
  }

  /** Filling its lines makes a copy, whose constructor takes neither the key nor the note. */
  @Table("basket")
  @Document
  static class Basket {
    @Id @SnowflakeId Long id;

    @MappedCollection(idColumn = "cart", keyColumn = "cart_key")
    final List<Line> lines;

    String note;

    @Transient String scratch;

    Basket(List<Line> lines) {
      this.lines = lines;
    }
  }

  interface Baskets extends ListCrudRepository<Basket, Long> {}

  private static void assertThatACopyLosesNothing(Baskets baskets) {
    Basket fresh = new Basket(List.of(new Line(null, "tea")));
    fresh.note = "gift";
    Basket loaded = baskets.findById(baskets.save(fresh).id).orElseThrow();
    loaded.lines.add(new Line(null, "jam"));
    loaded.scratch = "kept";
    assertThat(baskets.save(loaded).scratch).isEqualTo("kept");

    assertThat(baskets.findAll())
        .singleElement()
        .satisfies(
            basket -> {
              assertThat(basket).extracting("id", "note").containsExactly(loaded.id, "gift");
              assertThat(basket.lines).extracting("id").hasSize(2).doesNotContainNull();
            });
  }

  record Seat(@SnowflakeId Long number, String hall) {}

  record Coupon(@Id @Ulid String id) {}

  @IdWrapper
  record RebateId(long value) {}

  record Rebate(@Id @SnowflakeId RebateId id, AggregateReference<Rebate, RebateId> previous) {}

  record Ticket(@Id Seat seat) {}

  record Booking(@Id Seat seat, @Version Long version) {}

  interface Carts extends ListCrudRepository<Cart, Long> {}

  interface Counters extends ListCrudRepository<Counter, Long> {}

  interface Notes extends ListCrudRepository<Note, Long> {}

  interface Drafts extends ListCrudRepository<Draft, String> {}

  @AutoConfigurationPackage
  @EnableJdbcRepositories(considerNestedRepositories = true)
  static class WithJdbc {}

  @AutoConfigurationPackage
  @EnableMongoRepositories(considerNestedRepositories = true)
  static class WithMongo {}

  static ApplicationContextRunner jdbcOn(Postgres postgres, Path directory) {
    return Contexts.with(
            directory,
            DataSourceAutoConfiguration.class,
            JdbcTemplateAutoConfiguration.class,
            DataSourceTransactionManagerAutoConfiguration.class,
            DataJdbcRepositoriesAutoConfiguration.class)
        .withUserConfiguration(WithJdbc.class)
        .withPropertyValues("spring.datasource.url=" + postgres.url());
  }

  @Test
  void jdbcInsertsRecordsAndClassesWithTheirIds() {
    try (Postgres postgres = Postgres.started()) {
      postgres.sql(
          "CREATE TABLE cart (id bigint PRIMARY KEY, reference uuid); CREATE TABLE line (id bigint"
              + " PRIMARY KEY, item text, cart bigint, cart_key int); CREATE TABLE counter (id"
              + " bigint PRIMARY KEY, name text); CREATE TABLE basket (id bigint PRIMARY KEY, note"
              + " text); CREATE TABLE booking (number bigint, hall text, version bigint)");
      postgres.sql("CREATE TABLE rebate (id bigint PRIMARY KEY, previous bigint)");
      jdbcOn(postgres, directory)
          .run(
              context -> {
                assertThat(postgres.sql("SELECT count(*) FROM idgen_lease"))
                    .as("the layout and the lease, both written at startup")
                    .isEqualTo("2");
                assertThat(postgres.sql("SELECT count(*) FROM idgen_fleet")).isEqualTo("1");
                assertThatACopyLosesNothing(context.getBean(Baskets.class));
                JdbcAggregateTemplate rows = context.getBean(JdbcAggregateTemplate.class);
                assertThatThrownBy(() -> rows.save(new Ticket(new Seat(null, "a"))))
                    .hasMessageContaining("@Version");
                assertThatThrownBy(() -> rows.save(new Coupon(""))).hasMessageContaining("empty");
                Booking booking = rows.save(new Booking(new Seat(null, "a"), null));
                assertThat(postgres.sql("SELECT number FROM booking"))
                    .isEqualTo(booking.seat.number.toString());
                Rebate first = rows.save(new Rebate(null, null));
                Rebate second = rows.save(new Rebate(null, AggregateReference.to(first.id())));
                assertThat(rows.findById(second.id(), Rebate.class)).isEqualTo(second);
                Carts carts = context.getBean(Carts.class);
                Cart fresh =
                    new Cart(null, null, List.of(new Line(null, "tea"), new Line(null, "jam")));
                List<Cart> saved = new ArrayList<>(List.of(carts.save(fresh)));
                saved.addAll(carts.saveAll(List.of(fresh, fresh)));
                assertThat(saved)
                    .allSatisfy(cart -> assertThat(cart).hasNoNullFieldsOrProperties());
                assertThat(carts.findAll()).hasSize(3).containsExactlyInAnyOrderElementsOf(saved);
                assertThat(carts.save(saved.get(0))).isEqualTo(saved.get(0));
                assertThat(carts.count()).isEqualTo(3);
                assertThat(
                        context
                            .getBean(Counters.class)
                            .saveAll(List.of(new Counter(), new Counter())))
                    .extracting("id")
                    .containsExactly(500L, 501L);
              });
    }
  }

  @Test
  void mongoInsertsRecordsAndClassesWithTheirIds() {
    try (Mongo mongo = new Mongo()) {
      Contexts.with(
              directory,
              MongoAutoConfiguration.class,
              DataMongoAutoConfiguration.class,
              DataMongoRepositoriesAutoConfiguration.class)
          .withUserConfiguration(WithMongo.class)
          .withPropertyValues("spring.mongodb.uri=" + mongo.url())
          .run(
              context -> {
                assertThatACopyLosesNothing(context.getBean(Baskets.class));
                Notes notes = context.getBean(Notes.class);
                Note fresh = new Note(null, null, Map.of("first", new Line(null, "tea")), null);
                List<Note> saved = new ArrayList<>(List.of(notes.save(fresh)));
                saved.addAll(notes.saveAll(List.of(fresh, fresh)));
                assertThat(saved)
                    .allSatisfy(
                        note ->
                            assertThat(List.of(note, note.lines.get("first")))
                                .allSatisfy(
                                    part -> assertThat(part).hasNoNullFieldsOrProperties()));
                assertThat(notes.findAll()).hasSize(3).containsExactlyInAnyOrderElementsOf(saved);
                assertThat(notes.save(saved.get(0)).id()).isEqualTo(saved.get(0).id());
                Folder folder = new Folder();
                folder.sheets.add(new Sheet());
                folder.sheets.get(0).folder = folder;
                folder.byItem.addAll(List.of(new Line(null, "tea"), new Line(null, "jam")));
                folder.byDay.put(DayOfWeek.MONDAY, new Line(null, "tea"));
                context.getBean(MongoTemplate.class).save(folder);
                assertThat(folder.byItem).extracting("item").containsExactly("jam", "tea");
                assertThat(
                        List.of(
                            folder.byItem.first(),
                            folder.byDay.get(DayOfWeek.MONDAY),
                            folder.array[0],
                            folder.grid.get(0).get(0),
                            folder.any.iterator().next()))
                    .extracting("id")
                    .doesNotContainNull();
                assertThat(folder.sheets.get(0).seen.id()).isNull();
                assertThat(folder.labels.remove(folder.labels.iterator().next())).isTrue();
                Tagged tagged = new Tagged(null);
                assertThat(context.getBean(MongoTemplate.class).save(tagged).id).hasSize(26);
                tagged.tags.add("x");
                assertThatThrownBy(() -> context.getBean(MongoTemplate.class).save(tagged))
                    .hasMessageContaining("lose its final field 'tags'");
                Folder ring = new Folder();
                ring.next = ring; // A converter of the application's may write these two.
                ring.owner = new X500Principal("CN=a");
                context.getBean(MongoIdCallback.class).onBeforeConvert(ring, "folder");
                assertThat(ring.id).hasSize(26);

                Draft draft = context.getBean(Drafts.class).save(new Draft());
                assertThat(context.getBean(Drafts.class).findAll())
                    .singleElement()
                    .extracting("id")
                    .asString()
                    .hasSize(26)
                    .isEqualTo(draft.id);
              });
    }
  }
}
