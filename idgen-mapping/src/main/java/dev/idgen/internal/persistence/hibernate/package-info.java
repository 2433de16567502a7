/** Generates IDs for Hibernate entities. Not API. */
@NullMarked
package dev.idgen.internal.persistence.hibernate;

import org.jspecify.annotations.NullMarked;
