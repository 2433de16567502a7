/** Fills attributes for Hibernate. Not API. */
@NullMarked
package dev.idgen.internal.hibernate;

import org.jspecify.annotations.NullMarked;
