/** Fills attributes for Spring Data JDBC and MongoDB. Not API. */
@NullMarked
package dev.idgen.internal.persistence.data;

import org.jspecify.annotations.NullMarked;
