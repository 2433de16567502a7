package dev.idgen.internal.persistence.hibernate.series.events;

import static dev.idgen.internal.persistence.hibernate.series.SeriesGenerator.isSet;

import dev.idgen.IdUnavailableException;
import dev.idgen.series.Series;
import dev.idgen.series.SeriesCatalog;
import java.sql.SQLTransientException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.hibernate.engine.spi.EntityEntry;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.engine.spi.Status;
import org.hibernate.event.service.spi.EventListenerRegistry;
import org.hibernate.event.spi.AbstractEvent;
import org.hibernate.event.spi.EventType;
import org.hibernate.event.spi.PostInsertEvent;
import org.hibernate.event.spi.PostInsertEventListener;
import org.hibernate.event.spi.PreInsertEvent;
import org.hibernate.event.spi.PreInsertEventListener;
import org.hibernate.event.spi.PreUpdateEvent;
import org.hibernate.event.spi.PreUpdateEventListener;
import org.hibernate.exception.LockAcquisitionException;
import org.hibernate.persister.entity.EntityPersister;
import org.jspecify.annotations.Nullable;

/**
 * Takes numbers as late as possible: just before the first insert that needs one. At that point it
 * numbers every entity that is waiting for its insert, so that one flush locks its counters in the
 * catalog's fixed order. It runs before Bean Validation does.
 */
final class SeriesListener
    implements PreInsertEventListener, PostInsertEventListener, PreUpdateEventListener {
  private record Wanted(Object entity, SeriesColumn column) {}

  private final SeriesCatalog catalog;
  private final Map<EntityPersister, List<SeriesColumn>> columns;
  private final UncommittedNumbers uncommitted = new UncommittedNumbers();
  private final AtomicInteger placeholders =
      new AtomicInteger(ThreadLocalRandom.current().nextInt());

  SeriesListener(SeriesCatalog catalog, Map<EntityPersister, List<SeriesColumn>> columns) {
    this.catalog = catalog;
    this.columns = columns;
  }

  void install(EventListenerRegistry listeners) {
    listeners.prependListeners(EventType.PRE_INSERT, this);
    listeners.prependListeners(EventType.POST_INSERT, this);
    listeners.prependListeners(EventType.PRE_UPDATE, this);
    for (SeriesColumn column : columns.values().stream().flatMap(List::stream).toList()) {
      column.generator.takeFrom(
          (session, entity) -> take(List.of(new Wanted(entity, column)), session).get(0));
    }
  }

  @Override
  public boolean onPreInsert(PreInsertEvent event) {
    if (columnsOf(event.getPersister()).isEmpty()) {
      return false;
    }
    Object entity = event.getEntity();
    SharedSessionContractImplementor session = sessionOf(event);
    List<Wanted> wanted =
        session == null ? List.of() : wantedBy(entity, event.getPersister(), session);
    if (isRemoved(entity, session)) {
      wanted.forEach(each -> each.column.attribute.setValue(entity, placeholder()));
    } else if (session != null && !wanted.isEmpty()) {
      // An IDENTITY insert has no key yet, and Hibernate has run all others before it.
      List<Wanted> all = event.getId() == null ? wanted : withThoseWaiting(wanted, session);
      List<String> numbers = take(all, session);
      for (int i = 0; i < all.size(); i++) {
        all.get(i).column.attribute.setValue(all.get(i).entity, numbers.get(i));
      }
    }
    for (SeriesColumn column : columnsOf(event.getPersister())) {
      event.getState()[column.attribute.getStateArrayPosition()] =
          column.attribute.getValue(entity);
      uncommitted.markInserted(entity, column);
    }
    return false;
  }

  /**
   * Hibernate inserts even an entity that was removed before the flush, and then deletes it. Its
   * column may be unique and not null, so it gets a text that is neither a number nor another's.
   */
  private String placeholder() {
    return "\t" + Integer.toString(placeholders.incrementAndGet() & ((1 << 25) - 1), 32);
  }

  @Override
  public void onPostInsert(PostInsertEvent event) {
    for (SeriesColumn column : columnsOf(event.getPersister())) {
      if (column.attribute.getValue(event.getEntity()) instanceof String text
          && text.startsWith("\t")
          && isRemoved(event.getEntity(), sessionOf(event))) {
        column.attribute.setValue(event.getEntity(), null);
      }
    }
  }

  /**
   * An update never takes a number away. It would if it was scheduled before the insert ran, or if
   * it comes from merging a copy that was made before.
   */
  @Override
  public boolean onPreUpdate(PreUpdateEvent event) {
    Object[] stored = event.getOldState();
    for (SeriesColumn column : columnsOf(event.getPersister())) {
      int at = column.attribute.getStateArrayPosition();
      if (!isSet(event.getState()[at]) && stored != null && stored[at] instanceof String number) {
        event.getState()[at] = number;
        column.attribute.setValue(event.getEntity(), number);
      }
    }
    return false;
  }

  @Override
  public boolean requiresPostCommitHandling(EntityPersister persister) {
    return false;
  }

  /** Returns them in the order in which they were persisted. */
  private List<Wanted> withThoseWaiting(
      List<Wanted> own, SharedSessionContractImplementor session) {
    List<Wanted> all = new ArrayList<>();
    boolean hasOwn = false;
    for (var managed : session.getPersistenceContextInternal().reentrantSafeEntityEntries()) {
      EntityEntry entry = managed.getValue();
      if (isSame(managed.getKey(), own.get(0).entity)) {
        hasOwn = all.addAll(own);
      } else if (!entry.isExistsInDatabase()
          && (entry.getStatus() == Status.MANAGED || entry.getStatus() == Status.READ_ONLY)) {
        all.addAll(wantedBy(managed.getKey(), entry.getPersister(), session));
      }
    }
    return hasOwn ? all : own; // A stateless session manages no entities.
  }

  @SuppressWarnings("ReferenceEquality") // New entities are often equal.
  private static boolean isSame(Object one, Object other) {
    return one == other;
  }

  private List<Wanted> wantedBy(
      Object entity, EntityPersister persister, SharedSessionContractImplementor session) {
    List<SeriesColumn> own = columnsOf(persister);
    return own.isEmpty()
        ? List.of()
        : own.stream()
            .filter(
                column ->
                    !isSet(column.attribute.getValue(entity))
                        || uncommitted.isVoid(entity, column, session))
            .map(column -> new Wanted(entity, column))
            .toList();
  }

  private List<String> take(List<Wanted> wanted, SharedSessionContractImplementor session) {
    List<Series> views =
        wanted.stream().map(each -> each.column.seriesOf(each.entity, session)).toList();
    try {
      List<String> numbers =
          session.doReturningWork(
              connection ->
                  catalog.nextOfEach(views.stream().map(view -> view.using(connection)).toList()));
      for (int i = 0; i < wanted.size(); i++) {
        Wanted each = wanted.get(i);
        if (each.column.series.definition().gapless()) {
          uncommitted.add(each.entity, each.column, numbers.get(i), session);
        }
      }
      return numbers;
    } catch (IdUnavailableException e) {
      if (e.getCause() instanceof SQLTransientException conflict) {
        throw new LockAcquisitionException(e.getMessage(), conflict);
      }
      throw e;
    }
  }

  private List<SeriesColumn> columnsOf(EntityPersister persister) {
    return columns.getOrDefault(persister, List.of());
  }

  private static boolean isRemoved(
      Object entity, @Nullable SharedSessionContractImplementor session) {
    EntityEntry entry =
        session == null ? null : session.getPersistenceContextInternal().getEntry(entity);
    return entry != null && entry.getStatus() == Status.DELETED;
  }

  /** The method's return type differs between Hibernate 6 and 7, so no compiled call fits both. */
  private static @Nullable SharedSessionContractImplementor sessionOf(AbstractEvent event) {
    try {
      return (SharedSessionContractImplementor)
          AbstractEvent.class.getMethod("getSession").invoke(event);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Hibernate's events have no session", e);
    }
  }
}
