package dev.idgen.annotation;

import dev.idgen.publicid.PublicIds;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Shows a {@code long} or {@code Long} as its public ID, made by the {@link PublicIds} bean: in the
 * JSON of the application's mapper, and in a {@code @PathVariable}, {@code @RequestParam} or form
 * field. On a collection, an array or an {@code Optional} it applies to the values. A request with
 * a plain number, or with a text that is forged or of another type, gets a 400.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD, ElementType.PARAMETER})
public @interface PublicId {

  /** Returns the prefix, such as {@code ord}. It is part of every ID, so it must never change. */
  String value();
}
