package dev.idgen.internal.persistence.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.internal.persistence.Forms;
import dev.idgen.internal.persistence.Forms.Code;
import dev.idgen.internal.persistence.Forms.Sealed;
import dev.idgen.internal.persistence.Forms.Serial;
import dev.idgen.internal.persistence.Forms.Token;
import dev.idgen.internal.persistence.hibernate.type.UnitKeys;
import dev.idgen.publicid.PublicIds;
import dev.idgen.servers.Postgres;
import jakarta.persistence.Entity;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/**
 * A typed ID and a public ID are stored exactly as their values are: over all {@link Shapes}, they
 * give PostgreSQL the same columns and the same rows.
 */
public class ShapesTest {
  private static final PublicIds KEYS = PublicIds.withKeys(List.of(Units.KEY));

  private record Form(String name, Class<?> type, LongFunction<Object> id) {
    String source() {
      String other = type == String.class || type == Code.class ? "LONG32VARCHAR" : "VARCHAR";
      boolean text = name.equals("bare_text");
      return Shapes.source(
          name, type, text ? "@PublicId(\"ord\")" : "", other, !name.startsWith("bare"));
    }
  }

  private static final List<Form> FORMS =
      List.of(
          new Form("longs", Long.class, n -> n),
          new Form("serials", Serial.class, Serial::new),
          new Form("sealeds", Sealed.class, n -> new Sealed(KEYS.encode("ord", n))),
          new Form("uuids", UUID.class, n -> new UUID(n, -n)),
          new Form("tokens", Token.class, n -> new Token(new UUID(n, -n))),
          new Form("strings", String.class, n -> "it's " + n),
          new Form("codes", Code.class, n -> new Code("it's " + n)),
          new Form("bare_long", Long.class, n -> n),
          new Form("bare_text", String.class, n -> KEYS.encode("ord", n)));

  @AutoClose private static Postgres postgres;
  @AutoClose private static URLClassLoader models;

  @BeforeAll
  static void start(@TempDir Path classes) throws Exception {
    postgres = Postgres.started();
    models = Forms.compile(classes, FORMS.stream().map(Form::source).toArray(String[]::new));
  }

  @Test
  void aTypedNumberAndATypedPublicIdAreStoredAsALong() throws Exception {
    assertThat(stored("serials", Map.of()))
        .isEqualTo(stored("longs", Map.of()))
        .isEqualTo(stored("sealeds", Map.of()));
  }

  @Test
  void aBarePublicIdIsStoredAsALong() throws Exception {
    assertThat(stored("bare_text", Map.of())).isEqualTo(stored("bare_long", Map.of()));
  }

  @Test
  void aTypedStringIsStoredAsAString() throws Exception {
    assertThat(stored("codes", Map.of())).isEqualTo(stored("strings", Map.of()));
  }

  @Test
  void aTypedUuidIsStoredAsAUuidWhicheverTypeIsPreferred() throws Exception {
    for (String type : List.of("UUID", "VARCHAR")) {
      Map<String, String> settings = Map.of("hibernate.type.preferred_uuid_jdbc_type", type);
      assertThat(stored("tokens", settings)).isEqualTo(stored("uuids", settings));
    }
  }

  /** Saves the model, asserts that it reads back, and returns what the database holds. */
  @SuppressWarnings("unchecked")
  private static Map<String, List<String>> stored(String name, Map<String, String> settings)
      throws Exception {
    Form form = FORMS.stream().filter(each -> each.name.equals(name)).findAny().orElseThrow();
    Class<?> model = models.loadClass(name + ".Model");
    List<Object> ids = new Random(21).longs(4).mapToObj(form.id).toList();
    List<Object> saved =
        ((Function<Object, List<Object>>) model.getConstructor().newInstance()).apply(ids);
    postgres.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
    Thread thread = Thread.currentThread();
    ClassLoader own = thread.getContextClassLoader();
    thread.setContextClassLoader(models);
    try (var database = new SingleConnectionDataSource(postgres.url(), true)) {
      var unit =
          Units.of(
              database,
              Stream.of(model.getClasses())
                  .filter(type -> type.isAnnotationPresent(Entity.class))
                  .toArray(Class<?>[]::new));
      unit.setJpaPropertyMap(settings);
      unit.setJpaPropertyMap(
          Map.of(
              UnitKeys.SETTING, new UnitKeys(() -> KEYS), "hibernate.hbm2ddl.halt_on_error", true));
      unit.afterPropertiesSet();
      try (var factory = unit.getNativeEntityManagerFactory().unwrap(SessionFactory.class)) {
        saveAndRead(factory, saved, ids);
      }
      return dump(new JdbcTemplate(database));
    } finally {
      thread.setContextClassLoader(own);
    }
  }

  @SuppressWarnings("removal") // Hibernate 6.6 has no findMultiple.
  private static void saveAndRead(SessionFactory factory, List<Object> saved, List<Object> ids) {
    try (Session session = factory.withOptions().tenantIdentifier(ids.get(0)).openSession()) {
      session.beginTransaction();
      saved.forEach(session::persist);
      session.flush();
      List<Object> keys = saved.stream().map(session::getIdentifier).toList();
      session.clear();
      // Several children make Hibernate fetch their owners, and those collections, in batches.
      assertThat(session.createQuery("from Child", Object.class).list()).hasSize(3);
      assertThat(
              session
                  .createQuery(
                      "select h.id from Heir h join Shared s on s.id = h.id join Owner o on o.plain"
                          + " = h.id where h.id in ?1 and h.owner.id = ?2",
                      Object.class)
                  .setParameter(1, ids)
                  .setParameter(2, ids.get(0))
                  .list())
          .containsExactly(ids.get(1));
      List<Object> found = new ArrayList<>();
      for (int i = 0; i < saved.size(); i++) {
        found.add(session.find(saved.get(i).getClass(), keys.get(i)));
      }
      assertThat(found).usingRecursiveComparison().isEqualTo(saved);
      assertThat(session.isDirty()).isFalse();
      session.clear();
      assertThat(session.byMultipleIds(saved.get(0).getClass()).multiLoad(ids.subList(0, 3)))
          .hasSize(3)
          .doesNotContainNull();
      session.getTransaction().commit();
    }
  }

  private static Map<String, List<String>> dump(JdbcTemplate sql) {
    Map<String, List<String>> tables = new TreeMap<>();
    sql.query(
        "SELECT table_name, concat_ws(' ', column_name, udt_name, character_maximum_length,"
            + " is_nullable) FROM information_schema.columns WHERE table_schema = 'public' ORDER BY"
            + " 2",
        row -> {
          tables.computeIfAbsent(row.getString(1), name -> new ArrayList<>()).add(row.getString(2));
        });
    tables.forEach(
        (name, lines) -> {
          String rows = "SELECT to_jsonb(t)::text FROM " + name + " t ORDER BY 1";
          assertThat(lines.addAll(sql.queryForList(rows, String.class))).as(name).isTrue();
        });
    assertThat(tables).hasSizeGreaterThan(12);
    return tables;
  }
}
