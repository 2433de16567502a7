package dev.idgen.annotation;

import dev.idgen.internal.persistence.hibernate.HibernateIdGenerator;
import dev.idgen.nanoid.NanoIdGenerator;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.hibernate.annotations.IdGeneratorType;
import org.hibernate.annotations.ValueGenerationType;

/**
 * Generates a NanoID for a {@code String} attribute. With the default alphabet and length, it uses
 * the {@link NanoIdGenerator} bean. The column needs a case-sensitive collation.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
@IdGeneratorType(HibernateIdGenerator.class)
@ValueGenerationType(generatedBy = HibernateIdGenerator.class)
public @interface NanoId {

  /** Returns the characters to draw from. */
  String alphabet() default NanoIdGenerator.ALPHABET;

  /** Returns the number of characters. */
  int length() default NanoIdGenerator.LENGTH;
}
