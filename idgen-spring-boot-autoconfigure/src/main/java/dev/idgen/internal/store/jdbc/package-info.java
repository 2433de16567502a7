/** Leases, ranges and tickets in SQL databases. Not API. */
@NullMarked
package dev.idgen.internal.store.jdbc;

import org.jspecify.annotations.NullMarked;
