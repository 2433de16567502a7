package dev.idgen.internal.persistence.hibernate.series.events;

import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.jspecify.annotations.Nullable;

/**
 * The gapless numbers on entities whose transaction is not known to have committed. A rollback
 * returns such a number to its counter, so an entity that is saved again must not keep it.
 *
 * <p>A reported rollback clears the attribute. Hibernate may report nothing when the commit or the
 * rollback itself fails, so until a commit a number is also good for only one insert in one
 * session.
 */
final class UncommittedNumbers {
  private final Map<Attribute, Taken> numbers = new ConcurrentHashMap<>();
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();

  void add(
      Object entity, SeriesColumn column, String number, SharedSessionContractImplementor session) {
    for (var gone = collected.poll(); gone != null; gone = collected.poll()) {
      numbers.remove((Attribute) gone);
    }
    Taken taken = new Taken(new Attribute(entity, column, collected), number, session);
    numbers.remove(taken.attribute);
    numbers.put(taken.attribute, taken);
    session.accessTransaction().registerSynchronization(taken);
  }

  void markInserted(Object entity, SeriesColumn column) {
    Taken taken = numbers.get(new Attribute(entity, column, null));
    if (taken != null) {
      taken.inserted = true;
    }
  }

  /** Returns whether an entity that awaits its insert has a number from an earlier attempt. */
  @SuppressWarnings("ReferenceEquality")
  boolean isVoid(Object entity, SeriesColumn column, SharedSessionContractImplementor session) {
    Taken taken = numbers.get(new Attribute(entity, column, null));
    return taken != null && taken.isOn(entity) && (taken.inserted || taken.session != session);
  }

  private final class Taken implements Synchronization {
    final Attribute attribute;
    final String number;
    final SharedSessionContractImplementor session;
    volatile boolean inserted;

    Taken(Attribute attribute, String number, SharedSessionContractImplementor session) {
      this.attribute = attribute;
      this.number = number;
      this.session = session;
    }

    boolean isOn(Object entity) {
      return number.equals(attribute.column.attribute.getValue(entity));
    }

    @Override
    public void beforeCompletion() {}

    @Override
    public void afterCompletion(int status) {
      Object entity = attribute.get();
      if (numbers.remove(attribute, this)
          && status != Status.STATUS_COMMITTED
          && entity != null
          && isOn(entity)) {
        attribute.column.attribute.setValue(entity, null);
      }
    }
  }

  /** A column of one instance, which it does not keep alive. */
  private static final class Attribute extends WeakReference<Object> {
    final SeriesColumn column;
    private final int hash;

    Attribute(Object entity, SeriesColumn column, @Nullable ReferenceQueue<Object> queue) {
      super(entity, queue);
      this.column = column;
      this.hash = System.identityHashCode(entity);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      Object entity = get();
      return this == other
          || (other instanceof Attribute that
              && entity != null
              && that.refersTo(entity)
              && column.equals(that.column));
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }
}
