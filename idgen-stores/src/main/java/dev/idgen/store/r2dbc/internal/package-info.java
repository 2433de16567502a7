/** The R2DBC store. Not API. */
@NullMarked
package dev.idgen.store.r2dbc.internal;

import org.jspecify.annotations.NullMarked;
