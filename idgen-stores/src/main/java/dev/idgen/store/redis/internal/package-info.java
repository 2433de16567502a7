/** The Redis store, independent of any client. Not API. */
@NullMarked
package dev.idgen.store.redis.internal;

import org.jspecify.annotations.NullMarked;
