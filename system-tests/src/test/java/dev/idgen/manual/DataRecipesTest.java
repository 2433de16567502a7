package dev.idgen.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.servers.Postgres;
import dev.idgen.snowflake.SnowflakeGenerator;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import javax.sql.DataSource;
import org.jooq.SQLDialect;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** The recipes of the page on data layers, run as they are printed. */
class DataRecipesTest {
  @AutoClose
  private final SnowflakeGenerator ids = SnowflakeGenerator.builder().machineId(7).build();

  @AutoClose private URLClassLoader loader;
  @TempDir Path classes;

  private Object recipe(String name, Object... arguments) throws Exception {
    Manual.compile(name, Manual.block("data-layers.md", name), classes);
    return loader.loadClass(name).getConstructors()[0].newInstance(arguments);
  }

  @BeforeEach
  void createLoader() throws Exception {
    loader = new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
  }

  @Test
  void jdbcClientAndJooqInsertGeneratedKeys() throws Exception {
    try (Postgres postgres = Postgres.started()) {
      postgres.sql("CREATE TABLE note (id bigint PRIMARY KEY, text text)");
      DataSource database = new DriverManagerDataSource(postgres.url());
      long before = ids.nextId();

      for (Object notes :
          List.of(
              recipe("JdbcNotes", JdbcClient.create(database), ids),
              recipe("JooqNotes", DSL.using(database, SQLDialect.POSTGRES), ids))) {
        long id = (long) notes.getClass().getMethod("add", String.class).invoke(notes, "it's");

        assertThat(id).isStrictlyBetween(before, ids.nextId());
        assertThat(postgres.sql("SELECT text FROM note WHERE id = " + id)).isEqualTo("it's");
      }
    }
  }

  @Test
  void reactiveCodeGetsItsIdOnAThreadThatMayBlock() throws Exception {
    Object reactive = recipe("ReactiveIds", ids);
    Mono<?> next = (Mono<?>) reactive.getClass().getMethod("next").invoke(reactive);

    assertThat(
            next.map(id -> Schedulers.isInNonBlockingThread())
                .subscribeOn(Schedulers.parallel())
                .block())
        .isFalse();
    assertThat((Long) next.block()).isLessThan(ids.nextId());
  }
}
