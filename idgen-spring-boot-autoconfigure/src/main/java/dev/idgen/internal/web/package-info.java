/** Public IDs in paths and parameters. Not API. */
@NullMarked
package dev.idgen.internal.web;

import org.jspecify.annotations.NullMarked;
