/** What ranges ask of idgen's own stores beyond the public interface. Not API. */
@NullMarked
package dev.idgen.range.internal;

import org.jspecify.annotations.NullMarked;
