/**
 * The model of {@code @IdWrapper} types, which the persistence and text integrations share. Not
 * API.
 */
@NullMarked
package dev.idgen.internal.wrapper;

import org.jspecify.annotations.NullMarked;
