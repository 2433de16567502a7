/** Writes and reads IDs as text. This package holds what its subpackages share. Not API. */
@NullMarked
package dev.idgen.internal.text;

import org.jspecify.annotations.NullMarked;
