/** 64-bit IDs of time, machine and sequence. */
@NullMarked
package dev.idgen.snowflake;

import org.jspecify.annotations.NullMarked;
