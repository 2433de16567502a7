package dev.idgen.internal.persistence.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.annotation.SnowflakeId;
import dev.idgen.annotation.UuidV7;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import org.hibernate.annotations.CreationTimestamp;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.event.spi.EventType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A persistence unit gets only the event listeners that its entities need. */
class ListenersTest {
  @TempDir Path directory;

  @Entity(name = "Plain")
  static class Plain {
    @Id @GeneratedValue long id;
    @CreationTimestamp Instant created;
  }

  @Entity(name = "Boxed")
  static class Boxed {
    @Id @SnowflakeId Long id;
  }

  @Entity(name = "AlwaysGenerated")
  static class AlwaysGenerated {
    @Id @GeneratedValue @SnowflakeId long id;
  }

  @Entity(name = "Primitive")
  static class Primitive {
    @Id @SnowflakeId long id;
  }

  @Entity(name = "Referenced")
  static class Referenced {
    @Id Long id;
    @UuidV7 UUID reference;
  }

  private Set<String> eventsObservedFor(Class<?>... entities) {
    Set<String> events = new HashSet<>();
    Units.application(directory, entities)
        .run(
            context -> {
              var listeners =
                  context
                      .getBean(EntityManagerFactory.class)
                      .unwrap(SessionFactoryImplementor.class)
                      .getEventEngine()
                      .getListenerRegistry();
              for (EventType<?> type : EventType.values()) {
                listeners
                    .getEventListenerGroup(type)
                    .fireEventOnEachListener(
                        type,
                        (listener, event) -> {
                          if (listener.getClass().getName().startsWith("dev.idgen")) {
                            events.add(event.eventName());
                          }
                        });
              }
            });
    return events;
  }

  @Test
  void keysThatHibernateRecognisesAsNewNeedNoListener() {
    assertThat(eventsObservedFor(Plain.class, Boxed.class, AlwaysGenerated.class)).isEmpty();
  }

  @Test
  void anAssignablePrimitiveKeyNeedsOnlyAMergeListener() {
    assertThat(eventsObservedFor(Primitive.class)).containsExactly("merge");
  }

  @Test
  void onlyANonKeyAttributeNeedsAFlushListener() {
    assertThat(eventsObservedFor(Referenced.class)).contains("flush-entity");
  }
}
