package dev.idgen.internal.persistence.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.data.mongodb.core.query.Criteria.where;

import dev.idgen.autoconfigure.Contexts;
import dev.idgen.internal.persistence.Forms;
import dev.idgen.internal.persistence.Forms.Code;
import dev.idgen.internal.persistence.Forms.Sealed;
import dev.idgen.internal.persistence.Forms.Serial;
import dev.idgen.internal.persistence.Forms.Token;
import dev.idgen.publicid.PublicIds;
import dev.idgen.servers.Mongo;
import dev.idgen.servers.Postgres;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringBootVersion;
import org.springframework.context.ApplicationContext;
import org.springframework.data.jdbc.core.JdbcAggregateTemplate;
import org.springframework.data.mongodb.core.MongoTemplate;
import org.springframework.data.mongodb.core.query.Query;
import org.springframework.data.mongodb.core.query.Update;
import org.springframework.data.r2dbc.core.R2dbcEntityTemplate;
import org.springframework.data.relational.core.query.Criteria;
import org.springframework.test.util.ReflectionTestUtils;

/** Over all {@link DataShapes}, a typed ID leaves in the database exactly what its value does. */
class DataShapesTest {
  private static final PublicIds KEYS = PublicIds.withKeys(List.of(Forms.KEY));

  /** On 3.5, Spring Data JDBC does not convert the content of an aggregate reference. */
  private static final boolean REFERENCES = !SpringBootVersion.getVersion().startsWith("3.");

  private record Form(
      String name, Class<?> type, String column, String bson, LongFunction<Object> id) {}

  /** The first of each group is the bare value. */
  private static final List<List<Form>> GROUPS =
      List.of(
          List.of(
              new Form("longs", Long.class, "bigint", "STRING", n -> n),
              new Form("serials", Serial.class, "bigint", "STRING", Serial::new),
              new Form(
                  "sealeds",
                  Sealed.class,
                  "bigint",
                  "STRING",
                  n -> new Sealed(KEYS.encode("ord", n)))),
          List.of(
              new Form("uuids", UUID.class, "uuid", "STRING", n -> new UUID(n, -n)),
              new Form("tokens", Token.class, "uuid", "STRING", n -> new Token(new UUID(n, -n)))),
          List.of(
              new Form("strings", String.class, "text", "STRING", n -> "it's " + n),
              new Form("codes", Code.class, "text", "STRING", n -> new Code("it's " + n))),
          List.of(
              new Form("hexes", String.class, "text", "OBJECT_ID", "%024x"::formatted),
              new Form(
                  "hex_codes",
                  Code.class,
                  "text",
                  "OBJECT_ID",
                  n -> new Code("%024x".formatted(n)))));

  private interface Layer {
    /** Saves a form's aggregates, asserts that they read back, and returns what is stored. */
    Object store(ApplicationContext context, Form form, List<Object> ids) throws Exception;
  }

  @AutoClose private static Postgres postgres;
  @AutoClose private static Mongo mongo;
  @AutoClose private static URLClassLoader models;
  @TempDir Path directory;

  @BeforeAll
  static void start(@TempDir Path classes) throws Exception {
    postgres = Postgres.started();
    mongo = new Mongo();
    models =
        Forms.compile(
            classes,
            GROUPS.stream()
                .flatMap(List::stream)
                .map(form -> DataShapes.source(form.name, form.type, form.bson, REFERENCES))
                .toArray(String[]::new));
  }

  private void compare(Class<?> module, Layer layer) {
    Contexts.with(directory)
        .withUserConfiguration(module)
        .withClassLoader(models)
        .withPropertyValues(Modules.urlsOf(postgres, mongo))
        .run(
            context -> {
              for (List<Form> group : GROUPS) {
                List<Object> stored = new ArrayList<>();
                for (Form form : group) {
                  List<Object> ids = new Random(21).longs(4).mapToObj(form.id).toList();
                  stored.add(layer.store(context, form, ids));
                  assertThat(stored.get(stored.size() - 1)).as(form.name).isEqualTo(stored.get(0));
                }
              }
            });
  }

  private static List<?> aggregates(Form form, String method, List<Object> ids) throws Exception {
    return (List<?>)
        models.loadClass(form.name + ".Model").getMethod(method, List.class).invoke(null, ids);
  }

  private static Object keyOf(Object aggregate) {
    return ReflectionTestUtils.getField(aggregate, "id");
  }

  private static void assertSame(Object found, Object saved) {
    assertThat(found).as(saved.getClass().getName()).usingRecursiveComparison().isEqualTo(saved);
  }

  private static List<String> rows() {
    return Stream.of("flat", "root", "part", "keyed")
        .map(table -> postgres.sql("SELECT array_agg(t ORDER BY t::text) FROM " + table + " t"))
        .toList();
  }

  @Test
  void jdbc() {
    compare(
        Modules.Jdbc.class,
        (context, form, ids) -> {
          postgres.sql(DataShapes.tables(form.column));
          JdbcAggregateTemplate template = context.getBean(JdbcAggregateTemplate.class);
          for (Object saved : aggregates(form, "jdbc", ids)) {
            template.update(template.insert(saved));
            assertSame(template.findById(keyOf(saved), saved.getClass()), saved);
            assertThat(template.findAllById(ids, saved.getClass())).hasSize(1);
          }
          return rows();
        });
  }

  @Test
  void r2dbc() {
    compare(
        Modules.R2dbc.class,
        (context, form, ids) -> {
          postgres.sql(DataShapes.tables(form.column));
          R2dbcEntityTemplate template = context.getBean(R2dbcEntityTemplate.class);
          Object saved = aggregates(form, "r2dbc", ids).get(0);
          template.insert(saved).flatMap(template::update).block();
          var query =
              org.springframework.data.relational.core.query.Query.query(
                  Criteria.where("id").in(ids).and("plain").is(ids.get(1)));
          assertSame(template.selectOne(query, saved.getClass()).block(), saved);
          var update =
              org.springframework.data.relational.core.query.Update.update("plain", ids.get(2));
          assertThat(template.update(query, update, saved.getClass()).block()).isEqualTo(1);
          return rows();
        });
  }

  @Test
  void mongo() {
    compare(
        Modules.BlockingMongo.class,
        (context, form, ids) -> {
          MongoTemplate template = context.getBean(MongoTemplate.class);
          template.getDb().drop();
          List<Object> all = new ArrayList<>(aggregates(form, "mongo", ids));
          all.addAll(aggregates(form, "references", ids));
          for (Object saved : all) {
            template.save(template.insert(saved));
            assertSame(template.findById(keyOf(saved), saved.getClass()), saved);
            assertThat(template.find(Query.query(where("id").in(ids)), saved.getClass()))
                .hasSize(1);
          }
          Query query = Query.query(where("plain").is(ids.get(1)).and("list").all(ids));
          Update update = Update.update("plain", ids.get(2)).push("list", ids.get(3));
          assertThat(template.updateFirst(query, update, all.get(0).getClass()).getModifiedCount())
              .isEqualTo(1);
          return all.stream()
              .map(saved -> template.getCollectionName(saved.getClass()))
              .flatMap(name -> template.findAll(Document.class, name).stream())
              .map(document -> document.append("_class", ""))
              .toList();
        });
  }
}
