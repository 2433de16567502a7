/** Leases in MongoDB. */
@NullMarked
package dev.idgen.store.mongodb;

import org.jspecify.annotations.NullMarked;
