/** Boundary's Flake IDs. */
@NullMarked
package dev.idgen.flake;

import org.jspecify.annotations.NullMarked;
