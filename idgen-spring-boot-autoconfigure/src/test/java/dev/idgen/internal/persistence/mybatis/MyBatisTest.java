package dev.idgen.internal.persistence.mybatis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.InvalidIdException;
import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.PublicId;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.annotation.Ulid;
import dev.idgen.annotation.UuidV7;
import dev.idgen.autoconfigure.Contexts;
import dev.idgen.internal.persistence.Forms;
import dev.idgen.internal.persistence.Forms.Sealed;
import dev.idgen.servers.Postgres;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Result;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.SelectKey;
import org.apache.ibatis.annotations.Update;
import org.apache.ibatis.session.ExecutorType;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.mybatis.spring.SqlSessionFactoryBean;
import org.mybatis.spring.annotation.MapperScan;
import org.mybatis.spring.mapper.MapperFactoryBean;
import org.springframework.beans.factory.config.RuntimeBeanReference;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Plain MyBatis on PostgreSQL, with a factory that the application builds itself. */
@ExtendWith(OutputCaptureExtension.class)
class MyBatisTest {
  private static final long ABOVE_ANY_SERIAL = 1L << 40;

  @AutoClose private static Postgres postgres;
  @TempDir Path directory;

  static class Base<I> {
    @SnowflakeId I id;

    public I getId() {
      return id;
    }
  }

  static class Book extends Base<Long> {
    String code = "";

    @Ulid
    public String getCode() {
      return code;
    }
  }

  static class Review {
    Long id;
  }

  record Frozen(@SnowflakeId Long id) {}

  static class Narrow {
    @SnowflakeId Integer id;
  }

  @IdWrapper
  record LoanId(long value) {}

  @IdWrapper
  record Card(UUID value) {}

  @IdWrapper
  record Shelf(String value) {}

  static class Loan {
    @SnowflakeId LoanId id;
    @UuidV7 Card card;
    Shelf shelf;
  }

  record LoanView(LoanId id, Card card, Shelf shelf) {}

  interface Scanned {}

  interface Books extends Scanned {
    @Insert("INSERT INTO book VALUES (#{id}, #{code})")
    void add(Book book);

    @Insert("INSERT INTO book VALUES (#{book.id}, #{code})")
    void addAs(@Param("book") Book book, @Param("code") String code);

    @Insert(
        "<script>INSERT INTO book VALUES <foreach collection='books' item='b' separator=','>"
            + "(#{b.id}, #{b.code})</foreach></script>")
    void addAll(@Param("books") Object listOrArray);

    @Insert("INSERT INTO book VALUES (#{id}, #{code})")
    @SelectKey(statement = "SELECT 5", keyProperty = "id", before = true, resultType = Long.class)
    void addWithSelectKey(Book book);

    @Insert("INSERT INTO book (code) VALUES (#{code})")
    @Options(useGeneratedKeys = true, keyProperty = "id")
    void addWithoutId(Book book);

    @Insert("INSERT INTO book (code) VALUES (#{book.id})")
    @Options(useGeneratedKeys = true, keyProperty = "review.id")
    void addReview(@Param("book") Book book, @Param("review") Review review);

    @Insert("INSERT INTO book (code) VALUES (-#{first.id})")
    @Options(useGeneratedKeys = true, keyProperty = "sequel.id")
    void addSequel(@Param("first") Book first, @Param("sequel") Book sequel);

    @Update("UPDATE book SET code = #{code} WHERE id = #{id}")
    int update(Book book);

    String UPSERT =
        "INSERT INTO book VALUES (#{id}, #{code}) ON CONFLICT (code) DO UPDATE SET code = #{code}";

    @Insert(UPSERT)
    @Options(useGeneratedKeys = true, keyProperty = "id")
    void upsert(Book book);

    @Insert(UPSERT)
    @SelectKey(
        statement = "SELECT id FROM book WHERE code = #{code}",
        keyProperty = "id",
        before = false,
        resultType = Long.class)
    void upsertAndLookUp(Book book);

    @Insert("INSERT INTO book VALUES (#{id}, #{code})")
    @SelectKey(
        statement = "SELECT lastval()",
        keyProperty = "id",
        before = false,
        resultType = Long.class)
    void addAndReadTheSequence(Book book);

    @Select("SELECT * FROM book ORDER BY id")
    List<Book> all();
  }

  interface Loans extends Scanned {
    @Insert("INSERT INTO loan VALUES (#{id}, #{card}, #{shelf})")
    void add(Loan loan);

    @Select("SELECT * FROM loan WHERE id = #{id}")
    @Result(property = "shelf", column = "shelf")
    Loan find(LoanId id);

    @Select(
        "<script>SELECT * FROM loan WHERE shelf = #{shelf} AND card IN <foreach collection='cards'"
            + " item='c' open='(' separator=',' close=')'>#{c}</foreach></script>")
    List<LoanView> views(Shelf shelf, List<Card> cards);

    @Select("SELECT id FROM loan ORDER BY id")
    List<LoanId> ids();
  }

  static class Pass {
    @SnowflakeId Sealed id;
    Sealed next;
  }

  interface Passes extends Scanned {
    @Insert("INSERT INTO pass VALUES (#{id}, #{next})")
    void add(Pass pass);

    @Select("SELECT * FROM pass WHERE id = #{id}")
    Pass find(Sealed id);
  }

  @MapperScan(basePackageClasses = Scanned.class, markerInterface = Scanned.class)
  static class App {
    @Bean
    SqlSessionFactoryBean sessions(DataSource dataSource) {
      SqlSessionFactoryBean factory = new SqlSessionFactoryBean();
      factory.setDataSource(dataSource);
      return factory;
    }
  }

  @BeforeAll
  static void startServer() {
    postgres = Postgres.started();
    postgres.sql(
        """
        CREATE TABLE book (id bigserial PRIMARY KEY, code text UNIQUE);
        CREATE TABLE pass (id bigint PRIMARY KEY, next bigint);
        CREATE TABLE loan (id bigint PRIMARY KEY, card uuid, shelf text)
        """);
  }

  @BeforeEach
  void emptyTheTable() {
    postgres.sql("TRUNCATE book");
  }

  private ApplicationContextRunner app() {
    return Contexts.with(directory)
        .withBean(DataSource.class, () -> new DriverManagerDataSource(postgres.url()))
        .withPropertyValues("idgen.public-id.keys=" + Forms.KEY)
        .withUserConfiguration(App.class);
  }

  @Test
  void fillsSingleBatchedAndListedInsertsAndKeepsAssignedValues(CapturedOutput output) {
    app()
        .run(
            context -> {
              assertThat(context.getBeanFactory().containsSingleton("idgenSnowflakeGenerator"))
                  .as("created at startup")
                  .isTrue();
              Books books = context.getBean(Books.class);
              List<Book> all =
                  List.of(new Book(), new Book(), new Book(), new Book(), new Book(), new Book());
              all.get(0).code = "assigned";

              books.add(all.get(0));
              books.addAll(all.subList(1, 3));
              books.addAll(new Book[] {all.get(3)});
              try (SqlSession batch =
                  context.getBean(SqlSessionFactory.class).openSession(ExecutorType.BATCH)) {
                all.subList(4, 6).forEach(batch.getMapper(Books.class)::addWithSelectKey);
                assertThat(batch.flushStatements()).as("one JDBC batch").hasSize(1);
              }

              assertThat(books.all()).usingRecursiveComparison().isEqualTo(all);
              assertThat(all).allMatch(book -> book.getId() > ABOVE_ANY_SERIAL);
              assertThat(all.get(0).code).isEqualTo("assigned");
              assertThat(all.subList(1, 6)).allMatch(book -> book.code.length() == 26);
              assertThat(output).doesNotContain("does not use");
            });
  }

  @Test
  void fillsANamedParameterButNoUpdate() {
    app()
        .run(
            context -> {
              Books books = context.getBean(Books.class);
              Book named = new Book();
              Book updated = new Book();

              books.addAs(named, "x");
              books.update(updated);

              assertThat(postgres.sql("SELECT id FROM book")).isEqualTo("" + named.getId());
              assertThat(updated.getId()).isNull();
            });
  }

  @Test
  void aStatementThatOmitsTheKeyKeepsTheDatabasesAndIsReportedOnce(CapturedOutput output) {
    app()
        .run(
            context -> {
              Books books = context.getBean(Books.class);
              List<Book> all = List.of(new Book(), new Book());

              all.forEach(books::addWithoutId);

              assertThat(books.all()).usingRecursiveComparison().isEqualTo(all);
              assertThat(output.getAll()).containsOnlyOnce("addWithoutId does not use");
            });
  }

  @Test
  void aForeignKeyWithTheSameNameDoesNotReplaceTheKeyThatTheDatabaseGenerates() {
    app()
        .run(
            context -> {
              Books books = context.getBean(Books.class);
              Book book = new Book();
              Review review = new Review();
              Book sequel = new Book();
              books.add(book);

              books.addReview(book, review);
              books.addSequel(book, sequel);

              assertThat(books.all())
                  .extracting(Book::getId)
                  .containsExactly(review.id, sequel.getId(), book.getId());
            });
  }

  @Test
  void anUpsertLeavesTheEntityWithItsRowsKey() {
    postgres.sql("INSERT INTO book VALUES (7, 'old')");
    app()
        .run(
            context -> {
              Books books = context.getBean(Books.class);
              List<Book> all = Stream.generate(Book::new).limit(5).toList();
              all.get(0).code = "old";
              all.get(2).code = "old";

              all.subList(0, 2).forEach(books::upsert);
              all.subList(2, 4).forEach(books::upsertAndLookUp);
              books.addAndReadTheSequence(all.get(4));

              for (Book book : all) {
                assertThat(book.id)
                    .hasToString(
                        postgres.sql("SELECT id FROM book WHERE code = '" + book.code + "'"));
              }
            });
  }

  @Test
  void twoInsertsWithAKeyOfZeroAreTwoRows() {
    app()
        .run(
            context -> {
              Books books = context.getBean(Books.class);
              for (int i = 0; i < 2; i++) {
                Book posted = new Book();
                posted.id = 0L;
                books.add(posted);
              }

              assertThat(books.all()).hasSize(2).allMatch(book -> book.id > ABOVE_ANY_SERIAL);
            });
  }

  private ApplicationContextRunner appWith(Class<?> mapper) {
    return app()
        .withBean(
            MapperFactoryBean.class,
            () -> new MapperFactoryBean<>(mapper),
            bean ->
                bean.getPropertyValues()
                    .add("sqlSessionFactory", new RuntimeBeanReference("sessions")));
  }

  @Test
  @SuppressWarnings("UnusedMethod") // Only MyBatis reads the mappers.
  void anAnnotationThatCannotWorkFailsAtStartup() {
    interface Frozens {
      @Insert("INSERT INTO book VALUES (#{id})")
      void add(Frozen frozen);
    }
    interface Narrows {
      @Insert("INSERT INTO book VALUES (#{id})")
      void add(Narrow narrow);
    }

    Contexts.assertRefused(appWith(Frozens.class), "Frozen.id", "immutable");
    Contexts.assertRefused(appWith(Narrows.class), "Narrow.id", "type Integer");
    Contexts.assertRefused(app().withPropertyValues("idgen.lease.store=redis"), "redis");
  }

  @Test
  @SuppressWarnings("UnusedMethod") // Only MyBatis reads the mappers.
  void aPublicIdOutsideATypedIdOrWithoutAKeyFailsAtStartup() {
    record View(@PublicId("ord") String id) {}
    interface Views {
      @Select("SELECT id FROM pass")
      List<View> all();
    }
    interface Numbers {
      @Select("SELECT count(*) FROM pass WHERE id = #{id}")
      int count(@PublicId("ord") long id);
    }

    Contexts.assertRefused(appWith(Views.class), "View.id", "Use a typed ID");
    Contexts.assertRefused(appWith(Numbers.class), "Numbers.count", "goes on a String", "stay");
    Contexts.assertRefused(app().withPropertyValues("idgen.public-id.keys="), "need a key");
  }

  @Test
  void aTypedPublicIdIsANumberInItsColumn() {
    postgres.sql("INSERT INTO pass VALUES (" + Forms.NUMBER + ")");
    app()
        .run(
            context -> {
              Passes passes = context.getBean(Passes.class);
              Pass pass = new Pass();
              pass.next = passes.find(new Sealed(Forms.TEXT)).id;

              passes.add(pass);

              assertThat(pass.next.value()).isEqualTo(Forms.TEXT);
              assertThat(passes.find(pass.id)).usingRecursiveComparison().isEqualTo(pass);
              assertThat(postgres.sql("SELECT max(next) FROM pass")).isEqualTo("" + Forms.NUMBER);
              assertThatThrownBy(() -> passes.find(new Sealed("ord_" + "0".repeat(22))))
                  .hasRootCauseInstanceOf(InvalidIdException.class);
            });
  }

  @Test
  void aTypedIdIsAKeyAParameterAndAResult() {
    app()
        .run(
            context -> {
              Loans loans = context.getBean(Loans.class);
              Loan loan = new Loan();
              loan.shelf = new Shelf("top");
              Loan unshelved = new Loan();

              loans.add(loan);
              loans.add(unshelved);

              assertThat(
                      postgres.sql("SELECT concat_ws(' ', id, card, shelf) FROM loan ORDER BY id"))
                  .isEqualTo("%d %s top", loan.id.value(), loan.card.value());
              assertThat(loans.find(unshelved.id)).usingRecursiveComparison().isEqualTo(unshelved);
              assertThat(loans.views(loan.shelf, List.of(loan.card, unshelved.card)))
                  .containsExactly(new LoanView(loan.id, loan.card, loan.shelf));
              assertThat(loans.ids()).containsExactly(loan.id, unshelved.id);
            });
  }
}
