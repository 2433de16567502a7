/** What every scheme shares: generators, parsers, time and errors. */
@NullMarked
package dev.idgen;

import org.jspecify.annotations.NullMarked;
