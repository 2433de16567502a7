/**
 * The Jackson handlers that the annotations refer to. They have a package of their own because the
 * rest of {@code internal.text} depends on the annotations. Not API.
 */
@NullMarked
package dev.idgen.internal.text.guard;

import org.jspecify.annotations.NullMarked;
