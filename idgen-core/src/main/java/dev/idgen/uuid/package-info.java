/** UUIDs of RFC 9562. */
@NullMarked
package dev.idgen.uuid;

import org.jspecify.annotations.NullMarked;
