/** Leases in a local directory. */
@NullMarked
package dev.idgen.store.file;

import org.jspecify.annotations.NullMarked;
