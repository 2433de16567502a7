package dev.idgen.annotation;

import dev.idgen.internal.persistence.hibernate.HibernateIdGenerator;
import dev.idgen.snowflake.SnowflakeGenerator;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.hibernate.annotations.IdGeneratorType;
import org.hibernate.annotations.ValueGenerationType;

/**
 * Generates a Snowflake ID for a {@code Long}, {@code long} or {@code String} attribute, using the
 * {@link SnowflakeGenerator} bean.
 *
 * <p>The application's Jackson mappers serialize the attribute as a string, as with {@link
 * IdAsString}. The annotation does not change whether Jackson sees the attribute.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
@IdGeneratorType(HibernateIdGenerator.class)
@ValueGenerationType(generatedBy = HibernateIdGenerator.class)
public @interface SnowflakeId {

  /**
   * Returns the name of the {@link SnowflakeGenerator} bean to use. By default, it is the bean that
   * would be injected by type.
   */
  String value() default "";
}
