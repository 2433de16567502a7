/** Leases in Redis or Valkey. */
@NullMarked
package dev.idgen.store.redis;

import org.jspecify.annotations.NullMarked;
