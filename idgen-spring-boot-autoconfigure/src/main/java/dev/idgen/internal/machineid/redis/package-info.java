/** Connects the Redis store with Spring Data Redis's settings. Not API. */
@NullMarked
package dev.idgen.internal.machineid.redis;

import org.jspecify.annotations.NullMarked;
