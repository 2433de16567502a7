/**
 * Annotations that generate IDs for entity attributes, and that control how IDs appear in JSON and
 * URLs.
 *
 * <p>An ID annotation works with Hibernate, MyBatis and Spring Data JDBC, R2DBC and MongoDB, on the
 * primary key or any other attribute. The attribute has one of the types that the annotation names,
 * or is an {@link dev.idgen.annotation.IdWrapper} of one. Startup fails for any other type.
 *
 * <p>A value that the application has assigned is kept; {@code null}, an empty string and a
 * primitive's 0 count as not set. With JPA's {@code @GeneratedValue} beside the annotation, the key
 * is always generated, as with JPA's own generators.
 */
@NullMarked
package dev.idgen.annotation;

import org.jspecify.annotations.NullMarked;
