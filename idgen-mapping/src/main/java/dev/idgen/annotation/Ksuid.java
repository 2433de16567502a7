package dev.idgen.annotation;

import dev.idgen.internal.persistence.hibernate.HibernateIdGenerator;
import dev.idgen.ksuid.KsuidGenerator;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.hibernate.annotations.IdGeneratorType;
import org.hibernate.annotations.ValueGenerationType;

/**
 * Generates a KSUID for a {@code String} attribute, using the {@link KsuidGenerator} bean. The
 * column needs a case-sensitive collation.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
@IdGeneratorType(HibernateIdGenerator.class)
@ValueGenerationType(generatedBy = HibernateIdGenerator.class)
public @interface Ksuid {}
