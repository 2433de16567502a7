/** Connects the core's loggers to the application's. */
@NullMarked
package dev.idgen.internal.logging;

import org.jspecify.annotations.NullMarked;
