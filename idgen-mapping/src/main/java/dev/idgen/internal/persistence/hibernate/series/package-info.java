/** The generator that the annotation for series names, and which therefore cannot refer to it. */
@NullMarked
package dev.idgen.internal.persistence.hibernate.series;

import org.jspecify.annotations.NullMarked;
