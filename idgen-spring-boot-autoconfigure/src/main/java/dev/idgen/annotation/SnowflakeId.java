package dev.idgen.annotation;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import dev.idgen.internal.hibernate.HibernateIdGenerator;
import dev.idgen.snowflake.SnowflakeGenerator;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.hibernate.annotations.IdGeneratorType;
import org.hibernate.annotations.ValueGenerationType;

/**
 * Fills a {@code Long}, {@code long} or {@code String} attribute from the {@link
 * SnowflakeGenerator} bean. In JSON it is a string, as with {@link IdAsString}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
@IdGeneratorType(HibernateIdGenerator.class)
@ValueGenerationType(generatedBy = HibernateIdGenerator.class)
@JacksonAnnotationsInside
@IdAsString
public @interface SnowflakeId {}
