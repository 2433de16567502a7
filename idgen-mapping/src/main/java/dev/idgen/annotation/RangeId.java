package dev.idgen.annotation;

import dev.idgen.internal.persistence.hibernate.HibernateIdGenerator;
import dev.idgen.range.RangeGenerators;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.hibernate.annotations.IdGeneratorType;
import org.hibernate.annotations.ValueGenerationType;

/**
 * Generates the next value of a named range for a {@code Long}, {@code long} or {@code String}
 * attribute, using the {@link RangeGenerators} bean.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
@IdGeneratorType(HibernateIdGenerator.class)
@ValueGenerationType(generatedBy = HibernateIdGenerator.class)
public @interface RangeId {

  /** Returns the range's name: 1 to 48 of {@code a-z}, digits and {@code _}. */
  String value();

  /** Returns the lowest value to generate, such as one above the table's existing keys. */
  long startAt() default 1;
}
