package dev.idgen.annotation;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import dev.idgen.internal.persistence.hibernate.type.PublicIdBinder;
import dev.idgen.internal.text.guard.MissingModule;
import dev.idgen.publicid.PublicIds;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.hibernate.annotations.AttributeBinderType;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.annotation.JsonSerialize;

/**
 * Exposes a {@code long} or {@code Long} as a public ID, encoded by the {@link PublicIds} bean: in
 * JSON, in controllers and their links, in HTTP interface clients and in Spring Data REST. On a
 * collection, an array or an {@code Optional} it applies to the values.
 *
 * <p>Prefer it on the value of an {@link IdWrapper} type, which is then a public ID wherever it is
 * used. Otherwise put it on a record component, on a parameter, or on a field whose accessors and
 * constructor parameter have the field's name.
 *
 * <p>A request with the raw ID, a forged value or another prefix gets a 400. A Jackson mapper
 * without idgen's module throws on the property. Startup fails if the annotation is on a handler
 * method's whole body or return value.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD, ElementType.PARAMETER})
@AttributeBinderType(binder = PublicIdBinder.class)
@JdbcTypeCode(SqlTypes.BIGINT)
@JacksonAnnotationsInside
@JsonSerialize(using = MissingModule.Writer3.class)
@JsonDeserialize(using = MissingModule.Reader3.class)
@com.fasterxml.jackson.databind.annotation.JsonSerialize(using = MissingModule.Writer2.class)
@com.fasterxml.jackson.databind.annotation.JsonDeserialize(using = MissingModule.Reader2.class)
public @interface PublicId {

  /** Returns the prefix, such as {@code ord}. It is part of every ID, so it must never change. */
  String value();
}
