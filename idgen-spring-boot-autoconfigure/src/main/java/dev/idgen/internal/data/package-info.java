/** Fills attributes for Spring Data JDBC and MongoDB. Not API. */
@NullMarked
package dev.idgen.internal.data;

import org.jspecify.annotations.NullMarked;
