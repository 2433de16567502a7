/** IDs in the JSON of Jackson 3. Not API. */
@NullMarked
package dev.idgen.internal.text.jackson3;

import org.jspecify.annotations.NullMarked;
