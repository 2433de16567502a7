package dev.idgen.annotation;

import dev.idgen.internal.persistence.hibernate.HibernateIdGenerator;
import dev.idgen.ulid.UlidGenerator;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.hibernate.annotations.IdGeneratorType;
import org.hibernate.annotations.ValueGenerationType;

/**
 * Generates a ULID for a {@code String} or {@code UUID} attribute, using the {@link UlidGenerator}
 * bean. A {@code UUID} holds the same 128 bits, and {@link UlidGenerator#fromUuid} returns their
 * text.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
@IdGeneratorType(HibernateIdGenerator.class)
@ValueGenerationType(generatedBy = HibernateIdGenerator.class)
public @interface Ulid {}
