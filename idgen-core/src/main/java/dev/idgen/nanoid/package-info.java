/** NanoIDs. */
@NullMarked
package dev.idgen.nanoid;

import org.jspecify.annotations.NullMarked;
