package dev.idgen.internal.persistence.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.annotation.TypeId;
import dev.idgen.annotation.Ulid;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.OneToMany;
import jakarta.persistence.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.BeanUtils;
import org.springframework.beans.MutablePropertyValues;
import org.springframework.data.domain.Sort;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.validation.DataBinder;

/** An empty string, which a form posts for a blank field, counts as not set. */
class EmptyKeysTest extends JpaTestCase {
  @Entity(name = "Note")
  static class Note {
    @Id @Ulid String id;

    @TypeId("note")
    String reference;

    String text;
  }

  @Entity(name = "Memo")
  static class Memo {
    @Id @GeneratedValue @Ulid String id;

    @TypeId("note")
    String reference;

    String text;
  }

  @Entity(name = "Draft")
  static class Draft {
    @Id @GeneratedValue @Ulid String id;

    @TypeId("note")
    String reference;

    String text;
    @Version Long version;
  }

  @Entity(name = "Folder")
  static class Folder {
    @Id @GeneratedValue @Ulid String id;

    @OneToMany(cascade = CascadeType.ALL)
    List<Memo> memos = new ArrayList<>();
  }

  private static <T> T form(Class<T> type, String text) {
    T entity = BeanUtils.instantiateClass(type);
    DataBinder binder = new DataBinder(entity);
    binder.initDirectFieldAccess();
    binder.bind(new MutablePropertyValues(Map.of("id", "", "reference", "", "text", text)));
    return entity;
  }

  @ParameterizedTest
  @ValueSource(classes = {Note.class, Memo.class, Draft.class})
  <T> void twoFormsWithAnEmptyIdAreTwoRowsAndCostNoSelect(Class<T> type) {
    JpaRepository<T, String> repository = repositoryOf(type);

    long statements =
        statementsOf(() -> repository.saveAll(List.of(form(type, "a"), form(type, "b"))));

    List<T> rows = repository.findAll(Sort.by("id"));
    assertThat(rows).extracting("text").containsExactly("a", "b");
    assertThat(rows).extracting("id", String.class).allMatch(id -> id.length() == 26);
    assertThat(rows).extracting("reference", String.class).allMatch(id -> id.startsWith("note_"));
    assertThat(statements).isEqualTo(1);
  }

  @Test
  void anExistingRowWithAnEmptyKeyIsNotOverwrittenAndCanBeUpdated() {
    entities.createNativeQuery("INSERT INTO note (id, text) VALUES ('', 'old')").executeUpdate();
    JpaRepository<Note, String> notes = repositoryOf(Note.class);
    Note old = entities.find(Note.class, "");
    old.text += " and edited";

    notes.save(old);
    Note posted = form(Note.class, "new");
    notes.save(posted);
    flushAndClear();

    assertThat(notes.findAll(Sort.by("id")))
        .extracting("text")
        .containsExactly("old and edited", "new");
    assertThat(posted.id).as("a merge changes only the copy").isEmpty();
  }

  @Test
  void aCascadeGeneratesEmptyKeys() {
    Folder folder = new Folder();
    folder.memos.add(form(Memo.class, "persisted"));
    entities.persist(folder);
    folder.memos.add(form(Memo.class, "flushed"));
    flushAndClear();
    folder.memos.add(form(Memo.class, "merged"));
    entities.merge(folder);
    flushAndClear();

    assertThat(entities.find(Folder.class, folder.id).memos)
        .extracting("text")
        .containsExactlyInAnyOrder("persisted", "flushed", "merged");
  }
}
