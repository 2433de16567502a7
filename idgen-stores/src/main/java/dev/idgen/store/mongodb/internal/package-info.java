/** The lease store behind either MongoDB driver. Not API. */
@NullMarked
package dev.idgen.store.mongodb.internal;

import org.jspecify.annotations.NullMarked;
