/** Leases in a SQL database, through R2DBC. */
@NullMarked
package dev.idgen.store.r2dbc;

import org.jspecify.annotations.NullMarked;
