/** The implementation of the SQL stores. Not API. */
@NullMarked
package dev.idgen.store.jdbc.internal;

import org.jspecify.annotations.NullMarked;
