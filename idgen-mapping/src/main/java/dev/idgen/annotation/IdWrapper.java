package dev.idgen.annotation;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import dev.idgen.internal.text.guard.MissingModule;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.annotation.JsonSerialize;

/**
 * Marks a typed ID: a record or class that wraps one {@code long}, {@code UUID} or {@code String}.
 *
 * <pre>{@code
 * @IdWrapper
 * public record OrderId(@PublicId("ord") long value) {}
 * }</pre>
 *
 * <p>A typed ID is stored as its value, and any ID annotation can generate it. In JSON, URLs and
 * forms it is one string, which is a public ID if the value has {@link PublicId}. A Jackson mapper
 * without idgen's module throws on it.
 *
 * <p>A class needs exactly one instance field, and a constructor that takes that field's value.
 * Startup fails for a type in the application's packages that does not meet these conditions.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@JacksonAnnotationsInside
@JsonSerialize(using = MissingModule.Writer3.class, keyUsing = MissingModule.Writer3.class)
@JsonDeserialize(using = MissingModule.Reader3.class)
@com.fasterxml.jackson.databind.annotation.JsonSerialize(
    using = MissingModule.Writer2.class,
    keyUsing = MissingModule.Writer2.class)
@com.fasterxml.jackson.databind.annotation.JsonDeserialize(using = MissingModule.Reader2.class)
public @interface IdWrapper {}
