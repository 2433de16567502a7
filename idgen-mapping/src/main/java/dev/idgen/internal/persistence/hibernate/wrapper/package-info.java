/** Maps {@code @IdWrapper} types as Hibernate basic types. Not API. */
@NullMarked
package dev.idgen.internal.persistence.hibernate.wrapper;

import org.jspecify.annotations.NullMarked;
