/** What several stores share. Not API. */
@NullMarked
package dev.idgen.store.internal;

import org.jspecify.annotations.NullMarked;
