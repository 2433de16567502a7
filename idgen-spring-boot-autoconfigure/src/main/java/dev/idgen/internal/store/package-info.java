/** Adapters for stores. Not API. */
@NullMarked
package dev.idgen.internal.store;

import org.jspecify.annotations.NullMarked;
