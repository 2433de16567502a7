/** IDs in the JSON of Jackson 2. Not API. */
@NullMarked
package dev.idgen.internal.text.jackson2;

import org.jspecify.annotations.NullMarked;
