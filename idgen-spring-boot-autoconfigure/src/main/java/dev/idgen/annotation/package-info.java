/**
 * Annotations that fill attributes with IDs, and that shape IDs in JSON and URLs.
 *
 * <p>An annotation that fills works with Hibernate, Spring Data JDBC and Spring Data MongoDB, on a
 * key or any other attribute. It takes no {@code @GeneratedValue}. A value that the caller has set
 * is kept; null, and a primitive's 0, count as not set. A wrong attribute type stops the start.
 */
@NullMarked
package dev.idgen.annotation;

import org.jspecify.annotations.NullMarked;
