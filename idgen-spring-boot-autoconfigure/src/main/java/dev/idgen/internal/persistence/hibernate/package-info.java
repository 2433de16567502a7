/** Fills attributes for Hibernate. Not API. */
@NullMarked
package dev.idgen.internal.persistence.hibernate;

import org.jspecify.annotations.NullMarked;
