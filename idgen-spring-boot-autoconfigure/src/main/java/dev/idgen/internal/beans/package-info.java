/** Finds the application's beans. Not API. */
@NullMarked
package dev.idgen.internal.beans;

import org.jspecify.annotations.NullMarked;
