/** Finds the application's classes that use idgen's annotations. Not API. */
@NullMarked
package dev.idgen.internal.scan;

import org.jspecify.annotations.NullMarked;
