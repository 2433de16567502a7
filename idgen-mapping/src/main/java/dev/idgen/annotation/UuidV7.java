package dev.idgen.annotation;

import dev.idgen.internal.persistence.hibernate.HibernateIdGenerator;
import dev.idgen.uuid.UuidV7Generator;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.hibernate.annotations.IdGeneratorType;
import org.hibernate.annotations.ValueGenerationType;

/**
 * Generates a time-ordered UUID for a {@code UUID} or {@code String} attribute, using the {@link
 * UuidV7Generator} bean.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
@IdGeneratorType(HibernateIdGenerator.class)
@ValueGenerationType(generatedBy = HibernateIdGenerator.class)
public @interface UuidV7 {}
