package dev.idgen.annotation;

import dev.idgen.internal.persistence.hibernate.series.SeriesGenerator;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.hibernate.annotations.IdGeneratorType;
import org.hibernate.annotations.ValueGenerationType;

/**
 * Gives a {@code String} attribute of a JPA entity the next number of a series, when Hibernate
 * inserts the entity. That is at the flush, or during {@code persist} if the key is an {@code
 * IDENTITY}. A number that is already set is kept. It cannot be the key or part of an embeddable.
 *
 * <pre>{@code
 * @SeriesNumber(value = "invoices", scope = "tenant", date = "issued") String number;
 * }</pre>
 *
 * @since 0.3.0
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
@IdGeneratorType(SeriesGenerator.class) // Only so that idgen gets to refuse a key, with the remedy.
@ValueGenerationType(generatedBy = SeriesGenerator.class)
public @interface SeriesNumber {

  /** Returns the name of a series under {@code idgen.series}. */
  String value();

  /**
   * Returns the name of the attribute that selects the counter: a text, a whole number, a UUID, an
   * enum, a typed ID, or an association with such a key. It must not be null at the insert.
   */
  String scope() default "";

  /**
   * Returns the name of the attribute with the document's date: a {@code LocalDate}, {@code
   * LocalDateTime}, {@code Instant}, {@code OffsetDateTime} or {@code ZonedDateTime}. Without one,
   * or if it is null, the date is today's.
   */
  String date() default "";
}
