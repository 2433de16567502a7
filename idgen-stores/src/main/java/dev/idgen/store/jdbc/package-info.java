/** Leases, ranges and ticket servers in SQL databases. */
@NullMarked
package dev.idgen.store.jdbc;

import org.jspecify.annotations.NullMarked;
