/** Numbers entities as Hibernate inserts them. */
@NullMarked
package dev.idgen.internal.persistence.hibernate.series.events;

import org.jspecify.annotations.NullMarked;
