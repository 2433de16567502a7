package dev.idgen.annotation;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import dev.idgen.internal.text.jackson2.Jackson2Wrappers;
import dev.idgen.internal.text.jackson3.Jackson3Wrappers;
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
 * public record OrderId(@PublicId("ord") String value) {
 *   @Override public String toString() { return value; }
 * }
 * }</pre>
 *
 * <p>A typed ID is stored as its value, and any ID annotation can generate it. In any Jackson
 * mapper, in URLs, forms and GraphQL it is one string. Its {@code toString()} should return that
 * string, because templates and URI builders call it.
 *
 * <p>A class needs exactly one instance field, and a constructor that takes that field's value.
 * Startup fails for a type in the application's packages that does not meet these conditions.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@JacksonAnnotationsInside
@JsonSerialize(using = Jackson3Wrappers.Writer.class, keyUsing = Jackson3Wrappers.KeyWriter.class)
@JsonDeserialize(using = Jackson3Wrappers.Reader.class, keyUsing = Jackson3Wrappers.KeyReader.class)
@com.fasterxml.jackson.databind.annotation.JsonSerialize(
    using = Jackson2Wrappers.Writer.class,
    keyUsing = Jackson2Wrappers.KeyWriter.class)
@com.fasterxml.jackson.databind.annotation.JsonDeserialize(
    using = Jackson2Wrappers.Reader.class,
    keyUsing = Jackson2Wrappers.KeyReader.class)
public @interface IdWrapper {}
