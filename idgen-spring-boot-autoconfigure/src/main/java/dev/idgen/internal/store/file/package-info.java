/** Leases in a local directory. Not API. */
@NullMarked
package dev.idgen.internal.store.file;

import org.jspecify.annotations.NullMarked;
