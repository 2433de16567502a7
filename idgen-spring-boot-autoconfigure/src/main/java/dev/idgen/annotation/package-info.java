/**
 * Annotations that generate IDs for entity attributes, and that control how IDs appear in JSON and
 * URLs.
 *
 * <p>An ID annotation works with Hibernate, Spring Data JDBC and Spring Data MongoDB, on the
 * primary key or any other attribute. A value that the application has assigned is kept; {@code
 * null}, an empty string and a primitive's 0 count as not set. Startup fails if the attribute has
 * an unsupported type.
 */
@NullMarked
package dev.idgen.annotation;

import org.jspecify.annotations.NullMarked;
