/** Teaches Hibernate to store typed IDs and public IDs. Not API. */
@NullMarked
package dev.idgen.internal.persistence.hibernate.type;

import org.jspecify.annotations.NullMarked;
