package dev.idgen.internal.persistence.hibernate.series;

import dev.idgen.IdConfigurationException;
import java.util.EnumSet;
import java.util.function.BiFunction;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.generator.BeforeExecutionGenerator;
import org.hibernate.generator.EventType;
import org.jspecify.annotations.Nullable;

/**
 * Marks an attribute as generated, so that Hibernate lets it be null until the insert. A listener
 * has set the number by then, except in a stateless session of Hibernate 6.
 */
public final class SeriesGenerator implements BeforeExecutionGenerator {
  private static final long serialVersionUID = 1;

  private transient @Nullable BiFunction<SharedSessionContractImplementor, Object, String> numbers;

  /** Returns whether a value is a number to keep. A form leaves an empty text. */
  public static boolean isSet(@Nullable Object value) {
    return value != null && !(value instanceof String text && text.isBlank());
  }

  /** Sets what takes the number for an entity. */
  public void takeFrom(BiFunction<SharedSessionContractImplementor, Object, String> numbers) {
    this.numbers = numbers;
  }

  @Override
  public Object generate(
      SharedSessionContractImplementor session,
      @Nullable Object owner,
      @Nullable Object current,
      EventType event) {
    if (current != null && isSet(current)) {
      return current;
    }
    if (numbers == null) {
      throw new IdConfigurationException(
          "An entity has a @SeriesNumber, but its persistence unit has no SeriesCatalog.",
          "Define the series under idgen.series and the unit as a"
              + " LocalContainerEntityManagerFactoryBean bean, or set the unit's property"
              + " dev.idgen.series.catalog to a catalog.");
    }
    if (owner == null) {
      throw new IdConfigurationException(
          "An HQL insert cannot fill a @SeriesNumber.",
          "Persist the entity, or insert a number from the SeriesCatalog.");
    }
    return numbers.apply(session, owner);
  }

  /** Hibernate 7 would otherwise silently drop an update of the column. */
  @Override
  public boolean allowMutation() {
    return true;
  }

  @Override
  public EnumSet<EventType> getEventTypes() {
    return EnumSet.of(EventType.INSERT);
  }
}
