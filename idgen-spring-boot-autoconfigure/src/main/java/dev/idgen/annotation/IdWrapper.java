package dev.idgen.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a typed ID: a record or class that wraps one {@code long}, {@code UUID} or {@code String}.
 *
 * <pre>{@code
 * @IdWrapper
 * public record OrderId(@PublicId("ord") long value) {}
 * }</pre>
 *
 * <p>A typed ID is stored as its value, and any ID annotation can generate it. In JSON, URLs and
 * forms it is one string, which is a public ID if the value has {@link PublicId}.
 *
 * <p>A class needs exactly one instance field, and a constructor that takes that field's value.
 * Startup fails for a type in the application's packages that does not meet these conditions.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface IdWrapper {}
