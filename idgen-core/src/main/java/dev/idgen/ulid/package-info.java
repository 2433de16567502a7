/** ULIDs. */
@NullMarked
package dev.idgen.ulid;

import org.jspecify.annotations.NullMarked;
