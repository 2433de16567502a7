/** Fills ID annotations and converts typed IDs for Spring Data JDBC, R2DBC and MongoDB. Not API. */
@NullMarked
package dev.idgen.internal.persistence.data;

import org.jspecify.annotations.NullMarked;
