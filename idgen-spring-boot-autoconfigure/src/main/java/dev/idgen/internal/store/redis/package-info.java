/** Leases in Redis. Not API. */
@NullMarked
package dev.idgen.internal.store.redis;

import org.jspecify.annotations.NullMarked;
