package dev.idgen.annotation;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import dev.idgen.internal.persistence.hibernate.type.PublicIdBinder;
import dev.idgen.internal.text.jackson2.Jackson2PublicIds;
import dev.idgen.internal.text.jackson3.Jackson3PublicIds;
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
 * Marks a {@code String} that holds a public ID, such as {@code ord_2kQ7vXb9TzL0aP4mWc8RfE}. Its
 * column holds a number, which the data layer converts with the {@link PublicIds} bean.
 *
 * <pre>{@code
 * @Id @GeneratedValue @SnowflakeId @PublicId("ord") String id;
 * }</pre>
 *
 * <p>It goes on an attribute, on the value of an {@link IdWrapper} type, on a property of a DTO or
 * a form, and on a controller's parameter. On a collection, an array, a map or an {@code Optional}
 * it applies to the values. Jackson and controllers reject a text of another form or prefix, which
 * needs no key. On any other type than {@code String}, it fails at startup or at first use.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD, ElementType.PARAMETER})
@AttributeBinderType(binder = PublicIdBinder.class)
@JdbcTypeCode(SqlTypes.BIGINT)
@JacksonAnnotationsInside
@JsonSerialize(using = Jackson3PublicIds.Writer.class)
@JsonDeserialize(using = Jackson3PublicIds.Reader.class)
@com.fasterxml.jackson.databind.annotation.JsonSerialize(using = Jackson2PublicIds.Writer.class)
@com.fasterxml.jackson.databind.annotation.JsonDeserialize(using = Jackson2PublicIds.Reader.class)
public @interface PublicId {

  /** Returns the prefix, such as {@code ord}. It is part of every ID, so it must never change. */
  String value();
}
